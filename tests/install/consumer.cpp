#include <riposte/riposte.h>

#include <cstdio>

static_assert(72000.0 / RP_TIME_PER_SECOND == 0.5);

int main() {
    rp_error error{};
    if (rp_self_test(&error) != RP_OK) {
        std::puts(error.message);
        return 1;
    }
    return 0;
}
