/* Makes one call to an entry that was compiled for another processor.

   Stdin has the entry's number and a count of words. Each word follows, with the length of the
   memory that it points to, if any, and that memory. Stdout gets the memories and the status. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define TWO(at) words[at], words[at + 1]
#define EIGHT(at) TWO(at), TWO(at + 2), TWO(at + 4), TWO(at + 6)
#define THIRTY_TWO(at) EIGHT(at), EIGHT(at + 8), EIGHT(at + 16), EIGHT(at + 24)

extern uint32_t (*entries[])();

static int64_t words[128], lengths[128];

static void take(void *memory, int64_t length) {
    if (fread(memory, length, 1, stdin) != 1) abort();
}

int main(void) {
    int64_t number, count;
    take(&number, 8);
    take(&count, 8);
    if (count > 128) abort();
    for (int at = 0; at < count; at++) {
        take(&words[at], 8);
        take(&lengths[at], 8);
        if (!lengths[at]) continue;
        words[at] = (int64_t)malloc(lengths[at]);
        take((void *)words[at], lengths[at]);
    }
    uint32_t status = entries[number](THIRTY_TWO(0), THIRTY_TWO(32), THIRTY_TWO(64), THIRTY_TWO(96));
    for (int at = 0; at < count; at++)
        if (lengths[at]) fwrite((void *)words[at], lengths[at], 1, stdout);
    fwrite(&status, 4, 1, stdout);
}
