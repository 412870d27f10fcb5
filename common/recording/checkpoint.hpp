#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "common/bytes.hpp"
#include "common/maths/vec.hpp"
#include "common/vocabulary.hpp"

namespace skittish {

/// Everything that changes in a world, as named arrays of numbers. With the scenario, it is enough
/// to carry on exactly.
struct Checkpoint {
    struct Array {
        std::string type;  ///< "f4", "f8", "u1", "u4", ..., as NumPy spells them
        Bytes bytes;

        friend bool operator==(const Array&, const Array&) = default;
    };

    Tick tick = 0;
    std::map<std::string, Array> arrays;
    /// If set, `put` takes only the arrays that this accepts.
    std::function<bool(const std::string&)> wanted;

    template <Scalar T, class Allocator>
    void put(const std::string& name, const std::vector<T, Allocator>& values) {
        if (wanted && !wanted(name)) return;
        const ByteView bytes = std::as_bytes(std::span(values));
        arrays[name] = {type_name<T>(), {bytes.begin(), bytes.end()}};
    }
    void put(const std::string& name, const Vec2Column& values) {
        put(name + "_x", values.x);
        put(name + "_y", values.y);
    }

    /// The counterpart of `fill_or_clear`.
    template <Scalar T, class Allocator>
    void put_unless_clear(const std::string& name, const std::vector<T, Allocator>& values) {
        if (wanted && !wanted(name)) return;
        if (!all_clear(values, 0, values.size())) put(name, values);
    }
    void put_unless_clear(const std::string& name, const Vec2Column& values) {
        put_unless_clear(name + "_x", values.x);
        put_unless_clear(name + "_y", values.y);
    }

    /// Throws Malformed if the array is absent or of another type.
    template <Scalar T>
    [[nodiscard]] std::vector<T> get(const std::string& name) const {
        const ByteView bytes = find(name, type_name<T>());
        std::vector<T> values(bytes.size() / sizeof(T));
        ByteReader(bytes).get_all(std::span(values));
        return values;
    }

    /// As `get`, for an array that must be as long as `values` is now.
    template <Scalar T, class Allocator>
    void fill(const std::string& name, std::vector<T, Allocator>& values) const {
        const ByteView bytes = find(name, type_name<T>());
        if (bytes.size() != values.size() * sizeof(T))
            throw Malformed(name + " has the wrong length");
        ByteReader(bytes).get_all(std::span(values));
    }
    void fill(const std::string& name, Vec2Column& values) const {
        fill(name + "_x", values.x);
        fill(name + "_y", values.y);
    }

    /// As `fill`, for an array that earlier models lacked. Without it, every value is 0.
    template <Scalar T, class Allocator>
    void fill_or_clear(const std::string& name, std::vector<T, Allocator>& values) const {
        values.assign(values.size(), T{});
        if (arrays.contains(name)) fill(name, values);
    }
    void fill_or_clear(const std::string& name, Vec2Column& values) const {
        fill_or_clear(name + "_x", values.x);
        fill_or_clear(name + "_y", values.y);
    }

    /// The state hash: 32 hexadecimal digits of BLAKE2b over the tick and the arrays.
    [[nodiscard]] std::string hash() const;
    /// The hash of what `save` would put. It is called for a few arrays at a time, so that a large
    /// world is never in memory twice.
    static std::string hash_of(Tick tick, const std::function<void(Checkpoint&)>& save);

  private:
    template <Scalar T>
    static std::string type_name() {
        const std::string size = std::to_string(sizeof(T));
        if (std::is_floating_point_v<T>) return 'f' + size;
        return (std::is_signed_v<T> ? 'i' : 'u') + size;
    }

    [[nodiscard]] ByteView find(const std::string& name, const std::string& type) const;
};

}  // namespace skittish
