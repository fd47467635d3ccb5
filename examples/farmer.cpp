// A small farm solver to tune: let the crop spread, and harvest the best box each turn.
//
// It plays the game on its own copy of the board, and never builds a road or clears a rock.
// Its three numbers come from the environment, so that `gridwright farm tune` can search them.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <vector>

int parameter(const char* name, int usual) {
    const char* text = std::getenv(name);
    return text ? std::atoi(text) : usual;
}

const int BOX = parameter("BOX", 8);         // the side of a harvest
const int GATES = parameter("GATES", 3);     // gates to build along each side
const int GROWUP = parameter("GROWUP", 20);  // labour to buy at a time

const int N = 50, BARE = 0, ROCK = 100, GATE = -1;
std::vector<int> cells(N * N), distance(N * N);  // a field holds its plants, from 1 to 99
long money = 100, labour = 100;

bool is_field(int cell) { return cells[cell] > BARE && cells[cell] < ROCK; }

template <class Visit> void for_neighbours(int cell, Visit visit) {
    if (cell % N > 0) visit(cell - 1);
    if (cell % N < N - 1) visit(cell + 1);
    if (cell >= N) visit(cell - N);
    if (cell < N * N - N) visit(cell + N);
}

void measure_distances() {
    std::priority_queue<std::pair<int, int>> nearest;  // negated distance, and cell
    for (int cell = 0; cell < N * N; cell++) {
        distance[cell] = cells[cell] == GATE ? 0 : 1 << 30;
        if (cells[cell] == GATE) nearest.push({0, cell});
    }
    while (!nearest.empty()) {
        int from = nearest.top().second;
        nearest.pop();
        for_neighbours(from, [&](int to) {
            int through = distance[from] + (cells[to] == ROCK ? 50 : 10);
            if (through < distance[to]) nearest.push({-(distance[to] = through), to});
        });
    }
}

// The plants that a box would give. With `for_real`, they are taken.
long harvest(int corner, bool for_real) {
    long plants = 0, left = labour;
    for (int row = 0; row < BOX; row++)
        for (int cell = corner + row * N; cell < corner + row * N + BOX; cell++)
            if (is_field(cell) && distance[cell] - 10 <= left) {
                left -= distance[cell] - 10;
                plants += cells[cell];
                if (for_real) cells[cell] = BARE;
            }
    return plants;
}

void harvest_best_box() {
    int best = 0;
    long most = 0;
    for (int top = 0; top + BOX <= N; top += 2)
        for (int left = 0; left + BOX <= N; left += 2)
            if (long plants = harvest(top * N + left, false); plants > most)
                most = plants, best = top * N + left;
    money += harvest(best, true);
    std::printf("harvest %d %d %d %d\n", best % N + 1, best / N + 1, best % N + BOX, best / N + BOX);
}

// The middle of the square with this number, when the board is cut into `across` by `across`.
int middle(int number, int across) {
    auto along = [&](int index) { return (2 * index + 1) * N / (2 * across); };
    int cell = along(number / across) * N + along(number % across);
    while (cells[cell] == ROCK || cells[cell] == GATE) cell = (cell + 1) % (N * N);
    return cell;
}

void grow() {
    std::vector<int> next = cells;
    for (int cell = 0; cell < N * N; cell++)
        if (is_field(cell)) {
            next[cell]++;
            for_neighbours(cell, [&](int beside) { if (cells[beside] == BARE) next[beside] = 1; });
        }
    cells = next;
}

int main() {
    for (int& cell : cells) {
        char symbol;
        if (std::scanf(" %c", &symbol) != 1) return 1;
        cell = symbol == '#' ? ROCK : symbol == 'W' ? GATE : BARE;
    }
    int gates = 0;
    for (int turn = 0; turn < 1000; turn++) {
        if (turn % 10 == 0) measure_distances();  // they change slowly
        if (turn < 9) {
            int cell = middle(turn, 3);
            cells[cell]++;
            std::printf("plant %d %d\n", cell % N + 1, cell / N + 1);
        } else if (gates < GATES * GATES && money >= 1000) {
            int cell = middle(gates++, GATES);
            cells[cell] = GATE, money -= 1000;
            measure_distances();
            std::printf("warpgate %d %d\n", cell % N + 1, cell / N + 1);
        } else if (turn % 3 == 0 && money >= GROWUP * GROWUP) {
            money -= GROWUP * GROWUP, labour += GROWUP;
            std::printf("growup %d\n", GROWUP);
        } else {
            harvest_best_box();
        }
        grow();
    }
    std::fprintf(stderr, "[DATA] labour = %ld\n", labour);
}
