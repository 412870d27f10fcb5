#include "common/recording/lives.hpp"

#include <algorithm>
#include <cmath>

#include "common/checkpoint.hpp"
#include "common/recording/compress.hpp"

namespace skittish {
namespace {

constexpr std::string_view gene_prefix = "gene.";

template <Scalar T, class Possible>
std::vector<T> pedigree_list(const Chunk& chunk, const std::string& name, std::size_t count,
                             const Possible& possible) {
    if (!chunk.arrays.contains(name)) return {};
    std::vector<T> values = chunk.get<T>(name);
    if (values.size() != count || !std::ranges::all_of(values, possible))
        throw Malformed("a pedigree is impossible");
    return values;
}

}  // namespace

Bytes encode(const Pedigree& pedigree) {
    Chunk chunk;
    const auto put = [&](const std::string& name, const auto& values) {
        if (!values.empty()) chunk.put(name, values);
    };
    put("sex", pedigree.sexes);
    put("mother", pedigree.mothers);
    put("father", pedigree.fathers);
    for (const auto& [name, values] : pedigree.genes) put(std::string(gene_prefix) + name, values);
    if (chunk.arrays.empty()) return {};
    Bytes plain;
    ByteWriter out(plain);
    put_chunk(out, chunk);
    return compressed(plain);
}

Pedigree decode_pedigree(ByteView bytes, const AnimalRange& animals) {
    if (bytes.empty()) return {};
    const Bytes plain = decompressed(bytes);
    ByteReader in(plain);
    const Chunk chunk = get_chunk(in);
    const auto is_sex = [](Sex sex) { return sex <= Sex::male; };
    const auto is_older = [&](AnimalId id) { return id == no_animal || id < animals.first; };
    Pedigree pedigree{pedigree_list<Sex>(chunk, "sex", animals.count, is_sex),
                      pedigree_list<AnimalId>(chunk, "mother", animals.count, is_older),
                      pedigree_list<AnimalId>(chunk, "father", animals.count, is_older)};
    for (const auto& [name, array] : chunk.arrays) {
        if (!name.starts_with(gene_prefix)) continue;
        pedigree.genes[name.substr(gene_prefix.size())] = pedigree_list<float>(
            chunk, name, animals.count, [](float value) { return std::isfinite(value); });
    }
    return pedigree;
}

}  // namespace skittish
