#include "common/maths/random.hpp"

#include <Random123/philox.h>

namespace skittish {

std::array<float, 4> draw(std::uint64_t seed, Purpose purpose, std::uint32_t subject,
                          std::uint32_t moment) {
    using Generator = r123::Philox4x32;
    const Generator::ctr_type counter{{subject, moment, static_cast<std::uint32_t>(purpose), 0}};
    const Generator::key_type key{
        {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)}};
    const Generator::ctr_type bits = Generator{}(counter, key);
    const auto uniform = [](std::uint32_t word) {
        return static_cast<float>(word >> 8U) * 0x1p-24F;
    };
    return {uniform(bits[0]), uniform(bits[1]), uniform(bits[2]), uniform(bits[3])};
}

}  // namespace skittish
