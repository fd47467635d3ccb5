// A short round trip: reverse a stretch of it whenever that is shorter, PASSES times over.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

int main() {
    const char* setting = std::getenv("PASSES");
    const int passes = setting ? std::atoi(setting) : 1;

    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<double> x(n), y(n);
    for (int town = 0; town < n; town++)
        if (std::scanf("%lf %lf", &x[town], &y[town]) != 2) return 1;

    std::vector<int> trip(n);
    std::iota(trip.begin(), trip.end(), 0);
    auto leg = [&](int from, int to) {
        int a = trip[from], b = trip[to % n];
        return std::hypot(x[a] - x[b], y[a] - y[b]);
    };
    for (int pass = 0; pass < passes; pass++)
        for (int i = 0; i < n; i++)
            for (int j = i + 2; j < n; j++)
                if (leg(i, j) + leg(i + 1, j + 1) < leg(i, i + 1) + leg(j, j + 1))
                    std::reverse(trip.begin() + i + 1, trip.begin() + j + 1);

    for (int town : trip) std::printf("%d\n", town);
}
