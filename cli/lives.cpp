#include "cli/lives.hpp"

#include <fmt/core.h>

#include <set>

#include "common/os/process.hpp"
#include "common/text.hpp"
#include "lab/exports/frames.hpp"

namespace skittish::cli {
namespace {

/// For each id, the first of `deaths` that lists it, since a carcass may be removed later.
std::vector<const Deaths*> deaths_by_id(const std::vector<Deaths>& deaths, std::size_t ids) {
    std::vector<const Deaths*> by_id(ids);
    for (const Deaths& some : deaths) {
        for (const AnimalId id : some.animals) {
            if (id < ids && by_id[id] == nullptr) by_id[id] = &some;
        }
    }
    return by_id;
}

std::string parent_field(const std::vector<AnimalId>& parents, std::size_t child) {
    return parents.empty() || parents[child] == no_animal ? "" : std::to_string(parents[child]);
}

}  // namespace

void write_lives(const Recording& recording, OutputFile& out) {
    const auto time_of = [&](Tick tick) {
        return lab::time_field(tick / recording.head().tick_rate_hz);
    };
    const std::vector<Births> births = recording.births();
    const std::vector<Deaths> deaths = recording.deaths();
    const std::vector<const Deaths*> ends = deaths_by_id(
        deaths, births.empty() ? 0 : births.back().animals.first + births.back().animals.count);
    std::set<std::string> genes;
    for (const Births& some : births) {
        for (const auto& [name, values] : some.pedigree.genes) genes.insert(name);
    }

    std::string line = "id,kind,sex,mother,father,born,died,cause";
    for (const std::string& gene : genes) line += ',' + csv_field(gene);
    out.write(line + '\n');
    for (const auto& [tick, animals, pedigree] : births) {
        if (interrupted()) throw std::runtime_error("interrupted; nothing was exported");
        for (std::uint32_t i = 0; i < animals.count; ++i) {
            const Deaths* const end = ends[animals.first + i];
            line =
                fmt::format("{},{},{},{},{},{},{},{}", animals.first + i, csv_field(animals.kind),
                            name_of(pedigree.sexes.empty() ? Sex::unknown : pedigree.sexes[i]),
                            parent_field(pedigree.mothers, i), parent_field(pedigree.fathers, i),
                            time_of(tick), end != nullptr ? time_of(end->tick) : "",
                            end != nullptr ? csv_field(end->cause) : "");
            for (const std::string& gene : genes) {
                const auto own = pedigree.genes.find(gene);
                line += own == pedigree.genes.end() ? "," : fmt::format(",{}", own->second[i]);
            }
            out.write(line + '\n');
        }
    }
}

}  // namespace skittish::cli
