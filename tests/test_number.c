#include "support/testing.h"

#include <math.h>

#include "base/number.h"

static void amounts_are_exact_to_four_decimals(void **) {
    assert_amount(amount_snap(10 * 1.1), 11);
    double health = 100;
    for (int hit = 0; hit < 1000; hit++) {
        health = amount_snap(health - 0.1);
    }
    assert_amount(health, 0);
    assert_false(signbit(amount_snap(-0.00001)));
    assert_amount(amount_snap(1e300), AMOUNT_LIMIT);
}

static void whole_powers_are_exact(void **) {
    assert_amount(rpi_pow(3, 20), 3486784401.0);
    assert_amount(rpi_pow(-2, 3), -8);
    assert_amount(rpi_pow(2, -2), 0.25);
    assert_amount(rpi_pow(0, 0), 1);
}

static void powers_agree_with_the_maths_library_and_stay_finite(void **) {
    uint64_t seed = 1;
    for (int round = 0; round < 10000; round++) {
        double base = random_between(&seed, 0.001, 100);
        double power = random_between(&seed, -8, 8);
        assert_near(rpi_pow(base, power) / pow(base, power), 1, 1e-12);
        assert_true(isfinite(rpi_pow(random_between(&seed, -1e11, 1e11), number_round(power * 1000) / 2)));
    }
    assert_amount(rpi_pow(-4, 0.5), 0);
    assert_amount(rpi_pow(0, -1), 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amounts_are_exact_to_four_decimals),
        cmocka_unit_test(whole_powers_are_exact),
        cmocka_unit_test(powers_agree_with_the_maths_library_and_stay_finite),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
