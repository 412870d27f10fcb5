// Vector arithmetic that reads like scalar code, on Highway. A kernel gives each lane one animal,
// and uses only operations that every target rounds alike: no fused multiply-add, no approximate
// reciprocal, no sum across lanes. So the width of the vector never shows in a result.
//
// Highway includes a kernel's file once for each target; this guard lets it back in each time.
#if defined(SKITTISH_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SKITTISH_LANES_HPP
#undef SKITTISH_LANES_HPP
#else
#define SKITTISH_LANES_HPP
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

#include "common/maths/simd.hpp"
#include "common/maths/vec.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<float>;
inline constexpr std::size_t lane_count = hn::MaxLanes(Tag{});

/// One float for each lane. A plain float stands for the same value in all of them.
struct Real {
    hn::Vec<Tag> raw;

    // NOLINTBEGIN(google-explicit-constructor): implicit, so that equations read as written
    HWY_INLINE Real(float value = 0) : raw(hn::Set(Tag{}, value)) {}
    HWY_INLINE Real(hn::Vec<Tag> lanes) : raw(lanes) {}
    // NOLINTEND(google-explicit-constructor)
};

/// One bool for each lane.
struct Mask {
    hn::Mask<Tag> raw;
};

HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.raw); }
HWY_INLINE void operator+=(Real& a, Real b) { a = a + b; }
HWY_INLINE Real sqrt(Real a) { return hn::Sqrt(a.raw); }
HWY_INLINE Real abs(Real a) { return hn::Abs(a.raw); }

HWY_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(Real a, Real b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Real a, Real b) { return b < a; }
HWY_INLINE Mask operator>=(Real a, Real b) { return b <= a; }
HWY_INLINE Mask equal(Real a, Real b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE bool any(Mask a) { return !hn::AllFalse(Tag{}, a.raw); }
/// A bit for each lane, from the lowest.
HWY_INLINE std::uint64_t bits_of(Mask a) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(Tag{}, a.raw, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}
HWY_INLINE Mask first_lanes(std::size_t count) { return {hn::FirstN(Tag{}, count)}; }

HWY_INLINE Real select(Mask where, Real yes, Real no) {
    return hn::IfThenElse(where.raw, yes.raw, no.raw);
}
/// `value` where `where` holds, else 0.
HWY_INLINE Real only(Mask where, Real value) { return hn::IfThenElseZero(where.raw, value.raw); }

// Processors disagree on the sign of a zero minimum, so the others are made to do as x86 does.
inline constexpr bool is_x86 = HWY_ARCH_X86 != 0 && HWY_TARGET <= HWY_SSSE3;
HWY_INLINE Real min(Real a, Real b) {
    return is_x86 ? hn::Min(a.raw, b.raw) : select(a < b, a, b).raw;
}
HWY_INLINE Real max(Real a, Real b) {
    return is_x86 ? hn::Max(a.raw, b.raw) : select(a > b, a, b).raw;
}
HWY_INLINE Real positive(Real a) { return max(a, 0.0F); }
HWY_INLINE Real clamp(Real a, Real low, Real high) { return min(max(a, low), high); }

/// 0 for what has all but decayed. Left to reach denormals, it would slow every later step. A
/// NaN is kept, for the end of the tick to find.
HWY_INLINE Real flushed(Real a) { return select(abs(a) <= 1e-6F, 0.0F, a); }

/// Relative error under 3e-7, with x held to ±80.
HWY_INLINE Real exp(Real x) {
    x = clamp(x, -80.0F, 80.0F);
    // Adding 1.5 · 2^23 rounds to a whole number, which is left in the low bits.
    constexpr float rounder = 0x1.8p23F;
    const Real shifted = x * std::numbers::log2e_v<float> + (rounder + 127);
    const Real twos = shifted - (rounder + 127);
    const Real r = x - twos * 0x1.62e4p-1F - twos * 0x1.7f7d1cp-20F;
    const Real r2 = r * r;
    const Real series =
        (1.0F + r) +
        r2 * ((0.5F + r * (1.0F / 6)) + r2 * ((1.0F / 24 + r * (1.0F / 120)) + r2 * (1.0F / 720)));
    const auto exponent = hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Tag>{}, shifted.raw));
    return series * hn::BitCast(Tag{}, exponent);
}

/// For a normal x > 0. Absolute error under 1e-5 up to x = 1e30.
HWY_INLINE Real log(Real x) {
    const hn::RebindToSigned<Tag> whole;
    const auto bits = hn::BitCast(whole, x.raw);
    // Splits x into 2^twos · mantissa, with the mantissa in [√½, √2).
    const auto twos = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(whole, 0x3F3504F3)));
    const Real mantissa = hn::BitCast(Tag{}, hn::Sub(bits, hn::ShiftLeft<23>(twos)));
    const Real s = (mantissa - 1.0F) / (mantissa + 1.0F);
    const Real s2 = s * s;
    return Real(hn::ConvertTo(Tag{}, twos)) * std::numbers::ln2_v<float> +
           s * (2.0F + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7))));
}

/// sin(x π/2) for x in [0, 1], to 4e-6, and exact at both ends.
HWY_INLINE Real quarter_sine(Real x) {
    const Real x2 = x * x;
    const Real tail = 0.07969262F + x2 * (-0.004681754F + x2 * 0.00016044118F);
    return min(x * (1.5707964F + x2 * (-0.6459641F + x2 * tail)), 1.0F);
}

HWY_INLINE Real logistic(Real x) { return 1.0F / (1.0F + exp(-x)); }

/// max(0, tanh x), to 4e-6: the ratio of polynomials with the least greatest error up to 6.9.
HWY_INLINE Real positive_tanh(Real x) {
    x = positive(min(x, 6.9F));
    const Real x2 = x * x;
    const Real above = 6963.0355F + x2 * (857.51089F + x2 * (15.935561F + x2 * 0.027749266F));
    const Real below = 6963.0625F + x2 * (3178.438F + x2 * (147.10263F + x2));
    return x * above / below;
}

/// One Vec2 for each lane.
struct Real2 {
    Real x;
    Real y;
};

HWY_INLINE Real2 everywhere(Vec2 a) { return {a.x, a.y}; }
HWY_INLINE Real2 operator+(Real2 a, Real2 b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Real2 operator-(Real2 a, Real2 b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Real2 operator*(Real2 a, Real k) { return {a.x * k, a.y * k}; }
HWY_INLINE void operator+=(Real2& a, Real2 b) { a = a + b; }
HWY_INLINE Real dot(Real2 a, Real2 b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Real cross(Real2 a, Real2 b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Real length(Real2 a) { return sqrt(dot(a, a)); }
HWY_INLINE Real2 only(Mask where, Real2 a) { return {only(where, a.x), only(where, a.y)}; }
HWY_INLINE Real2 flushed(Real2 a) { return {flushed(a.x), flushed(a.y)}; }
HWY_INLINE Real2 select(Mask where, Real2 yes, Real2 no) {
    return {select(where, yes.x, no.x), select(where, yes.y, no.y)};
}
/// `a`, shortened to `longest` if it is longer.
HWY_INLINE Real2 limited(Real2 a, Real longest) {
    const Mask longer = dot(a, a) > longest * longest;
    return any(longer) ? select(longer, a * (longest / length(a)), a) : a;
}

/// One 32-bit whole number for each lane. Unlike floats, these add up to the same in any order.
using WholeTag = hn::RebindToSigned<Tag>;
struct Whole {
    hn::Vec<WholeTag> raw;
};

HWY_INLINE Whole whole(std::size_t value) {
    return {hn::Set(WholeTag{}, static_cast<std::int32_t>(value))};
}
HWY_INLINE Whole operator+(Whole a, Whole b) { return {hn::Add(a.raw, b.raw)}; }
HWY_INLINE Whole operator-(Whole a, Whole b) { return {hn::Sub(a.raw, b.raw)}; }
HWY_INLINE Whole min(Whole a, Whole b) { return {hn::Min(a.raw, b.raw)}; }
HWY_INLINE Mask equal(Whole a, Whole b) { return {hn::RebindMask(Tag{}, hn::Eq(a.raw, b.raw))}; }
HWY_INLINE Whole only(Mask where, Whole value) {
    return {hn::IfThenElseZero(hn::RebindMask(WholeTag{}, where.raw), value.raw)};
}
/// `first`, `first` + 1, and so on.
HWY_INLINE Whole numbers_from(std::size_t first) {
    return Whole{hn::Iota(WholeTag{}, 0)} + whole(first);
}
/// Toward 0. Each must fit.
HWY_INLINE Whole truncated(Real a) { return {hn::ConvertTo(WholeTag{}, a.raw)}; }
/// To the nearest, for values within ±2^22. It is much cheaper than `truncated`.
HWY_INLINE Whole rounded(Real a) {
    // Adding 1.5 · 2^23 leaves a whole number in the low bits.
    const Real rounder = 0x1.8p23F;
    return Whole{hn::BitCast(WholeTag{}, (a + rounder).raw)} -
           Whole{hn::BitCast(WholeTag{}, rounder.raw)};
}
HWY_INLINE Real real_of(Whole a) { return hn::ConvertTo(Tag{}, a.raw); }
#if HWY_TARGET == HWY_AVX2
/// For each choice of eight lanes, the numbers of those that are chosen, a byte each.
inline constexpr auto chosen_lanes = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t choice = 0; choice < table.size(); ++choice) {
        for (std::size_t lane = 8; lane-- > 0;) {
            if ((choice >> lane & 1U) != 0) table.at(choice) = table.at(choice) << 8U | lane;
        }
    }
    return table;
}();
#endif
/// The chosen lanes first, and then anything.
HWY_INLINE Real packed(Real value, Mask chosen) {
#if HWY_TARGET == HWY_AVX3
    // On AMD's processors, the form that Highway uses waits for its register's previous value.
    return hn::Vec<Tag>{_mm512_mask_compress_ps(value.raw.raw, chosen.raw.raw, value.raw.raw)};
#elif HWY_TARGET == HWY_AVX2
    // GCC copies Highway's own table, of a kilobyte, to the stack each time that it is used.
    const std::uint64_t& lanes = chosen_lanes[bits_of(chosen)];
    const auto bytes =
        hn::LoadU(hn::Rebind<std::uint8_t, Tag>{}, reinterpret_cast<const std::uint8_t*>(&lanes));
    return hn::TableLookupLanes(value.raw,
                                hn::IndicesFromVec(Tag{}, hn::PromoteTo(WholeTag{}, bytes)));
#else
    return hn::Compress(value.raw, chosen.raw);
#endif
}
/// Stores the chosen lanes side by side, and returns their number. It may write a whole vector.
HWY_INLINE std::size_t store_chosen(Real value, Mask chosen, float* to) {
    hn::StoreU(packed(value, chosen).raw, Tag{}, to);
    return hn::CountTrue(Tag{}, chosen.raw);
}
HWY_INLINE std::size_t store_chosen(Whole value, Mask chosen, std::int32_t* to) {
    hn::StoreU(hn::BitCast(WholeTag{}, packed(hn::BitCast(Tag{}, value.raw), chosen).raw),
               WholeTag{}, to);
    return hn::CountTrue(Tag{}, chosen.raw);
}

/// A whole vector, of an array that is padded so that it is always there.
HWY_INLINE Real load_all(const float* first) { return hn::LoadU(Tag{}, first); }
HWY_INLINE Whole load_all(const std::int32_t* first) { return {hn::LoadU(WholeTag{}, first)}; }
HWY_INLINE void store_all(Real value, float* first) { hn::StoreU(value.raw, Tag{}, first); }

HWY_INLINE std::array<float, lane_count> unpacked(Real value) {
    std::array<float, lane_count> values;  // NOLINT(*-member-init): filled on the next line
    hn::StoreU(value.raw, Tag{}, values.data());
    return values;
}

/// A kernel walks more columns at once than the processor's own prefetcher follows.
HWY_INLINE void prefetch_ahead(const float* item) {
    constexpr std::uintptr_t ahead_bytes = 512;
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(item) + ahead_bytes;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the end, and is never read
    __builtin_prefetch(reinterpret_cast<const void*>(address));
}

/// Some of the items of a vector, to loop over.
struct Chosen {
    std::uint32_t first;
    std::uint64_t bits;

    [[nodiscard]] HWY_INLINE Chosen begin() const { return *this; }
    [[nodiscard]] HWY_INLINE Chosen end() const { return {first, 0}; }
    HWY_INLINE bool operator!=(const Chosen& other) const { return bits != other.bits; }
    HWY_INLINE void operator++() { bits &= bits - 1; }
    HWY_INLINE std::uint32_t operator*() const {
        return first + static_cast<std::uint32_t>(std::countr_zero(bits));
    }
};

/// The consecutive items that one vector holds. Lanes past the last item load as 0, and are never
/// stored.
struct Lanes {
    std::size_t first;
    std::size_t count;

    /// As many of the items from `begin` to `end` as fit.
    HWY_INLINE Lanes(std::size_t begin, std::size_t end)
        : first(begin), count(std::min(end - begin, lane_count)) {}

    [[nodiscard]] HWY_INLINE Mask used() const { return first_lanes(count); }

    [[nodiscard]] HWY_INLINE Real load(const float* column) const {
        prefetch_ahead(column + first);
        return load_as(Tag{}, column);
    }
    HWY_INLINE void store(Real value, float* column) const { store_as(Tag{}, value.raw, column); }

    /// Small whole numbers or enumerators, as floats.
    template <class Byte>
    [[nodiscard]] HWY_INLINE Real load_bytes(const Byte* column) const {
        static_assert(sizeof(Byte) == 1);
        const auto bytes = load_as(ByteTag{}, reinterpret_cast<const std::uint8_t*>(column));
        return real_of({hn::PromoteTo(WholeTag{}, bytes)});
    }
    template <class Byte>
    HWY_INLINE void store_bytes(Real value, Byte* column) const {
        static_assert(sizeof(Byte) == 1);
        store_as(
            ByteTag{},
            hn::TruncateTo(ByteTag{}, hn::BitCast(hn::RebindToUnsigned<Tag>{}, rounded(value).raw)),
            reinterpret_cast<std::uint8_t*>(column));
    }

    /// The items whose lanes are chosen, for what only scalar code can do.
    [[nodiscard]] HWY_INLINE Chosen where(Mask chosen) const {
        return {static_cast<std::uint32_t>(first), bits_of(chosen & used())};
    }

    [[nodiscard]] HWY_INLINE Real load(std::span<const float> column) const {
        return load(column.data());
    }
    HWY_INLINE void store(Real value, std::span<float> column) const {
        store(value, column.data());
    }
    [[nodiscard]] HWY_INLINE Real2 load(Vec2Span<const float> column) const {
        return {load(column.x), load(column.y)};
    }
    HWY_INLINE void store(Real2 value, Vec2Span<float> column) const {
        store(value.x, column.x);
        store(value.y, column.y);
    }

    using Places = std::span<const std::uint32_t>;

    /// Loads column[places[i]] for each item i.
    template <class Number>
    [[nodiscard]] HWY_INLINE Real gather(std::span<Number> column, Places places) const {
        const auto indices =
            load_as(WholeTag{}, reinterpret_cast<const std::int32_t*>(places.data()));
        return only(used(), hn::GatherIndex(Tag{}, column.data(), indices));
    }
    [[nodiscard]] HWY_INLINE Real2 gather(Vec2Span<const float> column, Places places) const {
        return {gather(column.x, places), gather(column.y, places)};
    }

    /// Stores to column[places[i]] for each item i.
    HWY_INLINE void scatter(Real value, std::span<float> column, Places places) const {
        const auto values = unpacked(value);
        for (std::size_t i = 0; i < count; ++i) column[places[first + i]] = values[i];
    }
    HWY_INLINE void scatter(Real2 value, Vec2Span<float> column, Places places) const {
        scatter(value.x, column.x, places);
        scatter(value.y, column.y, places);
    }

  private:
    using ByteTag = hn::Rebind<std::uint8_t, Tag>;

    // Where masks are safe they cost nothing, and spare a branch. AVX2 can mask floats but not
    // bytes. Copying either would call memcpy, and any call makes a kernel spill its vectors.
    template <class Kind>
    [[nodiscard]] HWY_INLINE hn::Vec<Kind> load_as(Kind kind,
                                                   const hn::TFromD<Kind>* column) const {
#if HWY_TARGET == HWY_AVX2
        if (count == lane_count) [[likely]]
            return hn::LoadU(kind, column + first);
        if constexpr (sizeof(*column) == 1) {
            std::uint64_t bytes = 0;
            for (std::size_t i = count; i-- > 0;) bytes = bytes << 8U | column[first + i];
            return hn::LoadU(kind, reinterpret_cast<const std::uint8_t*>(&bytes));
        } else {
            return hn::MaskedLoad(hn::FirstN(kind, count), kind, column + first);
        }
#elif HWY_MEM_OPS_MIGHT_FAULT
        if (count == lane_count) return hn::LoadU(kind, column + first);
        std::array<hn::TFromD<Kind>, lane_count> padded{};
        std::copy_n(column + first, count, padded.begin());
        return hn::LoadU(kind, padded.data());
#else
        return hn::MaskedLoad(hn::FirstN(kind, count), kind, column + first);
#endif
    }
    template <class Kind>
    HWY_INLINE void store_as(Kind kind, hn::Vec<Kind> value, hn::TFromD<Kind>* column) const {
        if (count == lane_count) [[likely]] {
            hn::StoreU(value, kind, column + first);
            return;
        }
#if HWY_TARGET == HWY_AVX2
        if constexpr (sizeof(*column) == 1) {
            std::uint64_t bytes = 0;
            hn::StoreU(value, kind, reinterpret_cast<std::uint8_t*>(&bytes));
            for (std::size_t i = 0; i < count; ++i, bytes >>= 8U)
                column[first + i] = static_cast<std::uint8_t>(bytes);
        } else {
            hn::BlendedStore(value, hn::FirstN(kind, count), kind, column + first);
        }
#elif HWY_MEM_OPS_MIGHT_FAULT
        std::array<hn::TFromD<Kind>, lane_count> padded{};
        hn::StoreU(value, kind, padded.data());
        std::copy_n(padded.begin(), count, column + first);
#else
        hn::BlendedStore(value, hn::FirstN(kind, count), kind, column + first);
#endif
    }
};

/// A small whole number or an enumerator, as load_bytes gives it.
template <class Byte>
HWY_INLINE Real code_of(Byte value) {
    return static_cast<float>(static_cast<std::uint8_t>(value));
}
template <class Byte>
HWY_INLINE Mask is(Real bytes, Byte value) {
    return equal(bytes, code_of(value));
}

/// The least and the greatest of the lanes. These round nothing, so their order is no matter.
HWY_INLINE float least(Real a) { return hn::GetLane(hn::MinOfLanes(Tag{}, a.raw)); }
HWY_INLINE float greatest(Real a) { return hn::GetLane(hn::MaxOfLanes(Tag{}, a.raw)); }

/// A box round the lanes that are `used`, of which the first is one.
HWY_INLINE Box box_round(Real2 point, Mask used) {
    const Real2 filled =
        select(used, point, everywhere({hn::GetLane(point.x.raw), hn::GetLane(point.y.raw)}));
    return {{least(filled.x), least(filled.y)}, {greatest(filled.x), greatest(filled.y)}};
}

HWY_INLINE Mask inside(const Box& box, Real2 point, Real margin = 0.0F) {
    return (point.x >= box.low.x + margin) & (point.x <= box.high.x - margin) &
           (point.y >= box.low.y + margin) & (point.y <= box.high.y - margin);
}

}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
