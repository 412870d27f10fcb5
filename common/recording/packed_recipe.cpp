#include "common/recording/packed_recipe.hpp"

#include "common/recording/compress.hpp"

namespace skittish {

Bytes encode(const Recipe& recipe) {
    Bytes plain;
    ByteWriter out(plain);
    const auto put_pairs = [&out](const auto& pairs) {
        out.put(static_cast<std::uint32_t>(pairs.size()));
        for (const auto& [name, text] : pairs) {
            out.put_text(name);
            out.put_text(text);
        }
    };
    out.put_text(recipe.scenario);
    put_pairs(recipe.overrides);
    put_pairs(recipe.files);
    return compressed(plain);
}

Recipe decode_recipe(ByteView bytes) {
    const Bytes plain = decompressed(bytes);
    ByteReader in(plain);
    const auto get_pairs = [&in](auto& pairs) {
        for (auto left = in.get<std::uint32_t>(); left > 0; --left) {
            pairs.insert(pairs.end(), {std::string(in.get_text()), std::string(in.get_text())});
        }
    };
    Recipe recipe;
    recipe.scenario = in.get_text();
    get_pairs(recipe.overrides);
    get_pairs(recipe.files);
    return recipe;
}

}  // namespace skittish
