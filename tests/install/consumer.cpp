#include <riposte/riposte.h>

#include <cstdio>

int main() {
    rp_error error{};
    if (rp_self_test(&error) != RP_OK) {
        std::puts(error.message);
        return 1;
    }
    return 0;
}
