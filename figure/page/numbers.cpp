#include "figure/page/numbers.hpp"

#include <sodium.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>

#include "common/recording/byte_planes.hpp"

namespace skittish::figure::page {
namespace {

/// Browsers can undo this by themselves, which they cannot yet do for Zstandard.
Bytes deflated(ByteView bytes) {
    uLongf size = compressBound(bytes.size());
    Bytes packed(size);
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

/// The narrowest signed integer that holds them all, which is what the browser keeps them in.
int bits_for(const std::vector<std::int32_t>& units) {
    const auto all_fit = [&](int limit) {
        return std::ranges::all_of(units, [&](int one) { return one >= -limit && one < limit; });
    };
    if (all_fit(1 << 7)) return 8;
    return all_fit(1 << 15) ? 16 : 32;
}

}  // namespace

std::int32_t Numbers::units_in(double value, double unit) {
    constexpr double most = std::numeric_limits<std::int32_t>::max();
    return std::isnan(value)
               ? 0
               : static_cast<std::int32_t>(std::clamp(std::round(value / unit), -most, most));
}

Json Numbers::packed() const {
    Bytes planes(byte_planes * units_.size());
    if (const std::span all(units_); !all.empty()) {
        fill_planes(planes, 0, all.first(1), {});
        fill_planes(planes, 1, all.subspan(1), all.first(all.size() - 1));
    }
    return {{"unit", unit_}, {"bits", bits_for(units_)}, {"packed", base64_of(deflated(planes))}};
}

std::string base64_of(ByteView bytes) {
    constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
    std::string digits(sodium_base64_encoded_len(bytes.size(), variant), '\0');
    sodium_bin2base64(digits.data(), digits.size(),
                      reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), variant);
    digits.pop_back();
    return digits;
}

std::string script_text(const Json& json) {
    std::string text;
    for (const char letter : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
        if (letter == '<') {
            text += "\\u003c";
        } else {
            text += letter;
        }
    }
    return text;
}

}  // namespace skittish::figure::page
