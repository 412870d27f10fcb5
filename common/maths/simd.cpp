#include "common/maths/simd.hpp"

#include "common/error.hpp"
#include "common/text.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/maths/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace skittish::HWY_NAMESPACE {
namespace {
std::int64_t dispatched_target() { return HWY_TARGET; }
}  // namespace
}  // namespace skittish::HWY_NAMESPACE

#if HWY_ONCE
namespace skittish {
namespace {

HWY_EXPORT(dispatched_target);

std::string name_of_target(std::int64_t target) {
    if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
    return target == HWY_AVX3 ? "avx512" : lower_case(hwy::TargetName(target));
}

/// Asking the processor is slow in a virtual machine, so it is done once.
const std::vector<std::int64_t>& host_targets() {
    static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    return targets;
}

std::size_t place_in_tables(std::int64_t target) {
    hwy::ChosenTarget chosen;
    chosen.Update(target);
    return chosen.GetIndex();
}

}  // namespace

std::vector<std::string> simd::available() {
    std::vector<std::string> names;
    for (const std::int64_t target : host_targets()) names.push_back(name_of_target(target));
    return names;
}

simd::Target::Target() : place_(place_in_tables(host_targets().front())) {}

simd::Target::Target(std::string_view name) {
    std::vector<std::string> names = available();
    std::string wanted = lower_case(name);
    if (wanted == "auto") wanted = names.front();
    if (wanted == "avx3") wanted = "avx512";  // Highway's name for it
    const auto found = index_of(names, wanted);
    if (!found) {
        names.insert(names.begin(), "auto");
        throw InputError({"--simd " + excerpt(name)},
                         "on this host, " + expected_one_of(name, std::vector<std::string_view>(
                                                                      names.begin(), names.end())));
    }
    place_ = place_in_tables(host_targets()[*found]);
}

std::string simd::Target::name() const {
    return name_of_target(SKITTISH_KERNEL(*this, dispatched_target)());
}

}  // namespace skittish
#endif
