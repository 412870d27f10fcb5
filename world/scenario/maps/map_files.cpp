#include "world/scenario/maps/map_files.hpp"

#include <fmt/core.h>

#include "common/bytes.hpp"
#include "common/text.hpp"

namespace skittish {

MapFiles::MapFiles(const xml::Element& field, const Landscape& land, Sources& sources,
                   const MapReader& reader, Warnings& warnings)
    : land_(&land), sources_(&sources), reader_(&reader), warnings_(&warnings) {
    const std::string file = field.text_or_empty("cut");
    if (file.empty() || sources.sealed()) return;
    try {
        Sources unkept;
        ready_ = decode_cuts(
            unkept.open_beside(field.place("cut").origin->key, file, field.location("cut")).bytes);
    } catch (const Malformed& error) {
        field.fail("cut", fmt::format("expected what `skittish export RUN.herd OUT.cut` writes: {}",
                                      error.what()));
    }
}

std::string MapFiles::fetch(const xml::Element& element, std::string_view attribute,
                            const CutRequest& request) const {
    if (const auto ready = ready_.find(request.key()); ready != ready_.end()) return ready->second;
    if (!*reader_) {
        element.fail(
            attribute,
            "this program reads no maps. Record a run of the scenario with skittish, write "
            "its maps with `skittish export RUN.herd site.cut`, and give the <field> the "
            "attribute cut=\"site.cut\"");
    }
    try {
        return (*reader_)(request);
    } catch (const InputError& error) {
        element.fail(attribute, error.what());
    }
}

Cut MapFiles::open(const xml::Element& element, std::string_view attribute, CutRequest request) {
    request.file = element.required_text(attribute);
    if (!land_->site) {
        element.fail(attribute,
                     fmt::format("expected the <field> to have the longitude and latitude of its "
                                 "centre; `skittish new {}` works them out",
                                 excerpt(request.file)));
    }
    if (request.file.starts_with("/vsi") || request.file.find("://") != std::string::npos)
        element.fail(attribute, "expected a local file; download the map first");
    request.path = key_beside(element.place(attribute).origin->key, request.file);
    request.crs = element.text_or_empty("crs");
    request.centre = land_->site->centre();
    request.size_m = land_->field.size();

    const std::string key = request.key();
    if (!sources_->sealed() && !sources_->files().contains(key))
        sources_->provide(key, fetch(element, attribute, request));
    try {
        Cut cut = decode_cut(sources_->open(key, element.location(attribute)).bytes);
        for (const std::string& warning : cut.warnings) {
            warnings_->add(element.location(attribute),
                           fmt::format("{}: {}", excerpt(request.file), excerpt(warning, 500)));
        }
        return cut;
    } catch (const Malformed& error) {
        element.fail(attribute, fmt::format("cannot use what was cut from it: {}", error.what()));
    }
}

}  // namespace skittish
