#include "figure/mesh.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

namespace skittish::figure {
namespace {

/// A model with more triangles than this is drawn as a box at each coarser detail.
constexpr std::array<std::size_t, detail_names.size()> most_model_triangles{
    std::numeric_limits<std::size_t>::max(), 60, 12};

struct Corner {
    glm::vec3 at;
    JointIndex joint;
    glm::vec2 texel{};
};

/// Gathers triangles, which share whatever vertices they can.
class MeshBuilder {
  public:
    void add(const std::array<Corner, 3>& corners, const Coat& coat,
             const std::shared_ptr<const Texture>& texture = nullptr) {
        const glm::vec3 normal =
            glm::cross(corners[1].at - corners[0].at, corners[2].at - corners[0].at);
        if (glm::length(normal) < 1e-12F) return;
        const float upward = normal.z / glm::length(normal);
        const Colour aside = upward < -0.45F ? coat.under : coat.sides;
        const Colour colour = upward > 0.6F ? coat.over : aside;
        auto patch = std::ranges::find(patches_, texture, &Faces::texture);
        if (patch == patches_.end()) patch = patches_.insert(patch, {texture});
        for (const auto& [at, joint, texel] : corners) {
            const auto [known, is_new] = indices_.try_emplace(
                {{at.x, at.y, at.z, colour.r, colour.g, colour.b, texel.x, texel.y}, joint},
                static_cast<std::uint32_t>(mesh_.vertices.size()));
            if (is_new) mesh_.vertices.push_back({at, colour, joint, texel});
            patch->corners.push_back(known->second);
        }
    }

    void add(const std::vector<Triangle>& triangles, JointIndex joint) {
        for (const auto& [at, colour, texels, texture] : triangles) {
            add({{{at[0], joint, texels[0]}, {at[1], joint, texels[1]}, {at[2], joint, texels[2]}}},
                Coat::plain(colour), texture);
        }
    }

    Mesh take() {
        for (const auto& [texture, corners] : patches_) {
            mesh_.patches.push_back({texture, mesh_.corners.size(), corners.size()});
            mesh_.corners.insert(mesh_.corners.end(), corners.begin(), corners.end());
        }
        return std::move(mesh_);
    }

  private:
    struct Faces {
        std::shared_ptr<const Texture> texture;
        std::vector<std::uint32_t> corners;
    };

    Mesh mesh_;
    std::vector<Faces> patches_;
    std::map<std::pair<std::array<float, 8>, JointIndex>, std::uint32_t> indices_;
};

/// From -1 to 1, and unrelated from one corner to the next.
float jitter(std::size_t section, int side) {
    const auto mixed =
        static_cast<std::uint32_t>(section * 37 + static_cast<std::size_t>(side) + 1) *
        2'654'435'761U;
    return static_cast<float>((mixed ^ (mixed >> 15U)) % 1'000) / 500 - 1;
}

glm::vec3 unit_or(glm::vec3 vector, glm::vec3 otherwise) {
    return glm::length(vector) > 1e-6F ? glm::normalize(vector) : otherwise;
}

std::vector<Corner> corners_of(const Tube& tube, std::size_t i) {
    const std::vector<CrossSection>& sections = tube.sections;
    const glm::vec3 overall = unit_or(sections.back().at - sections.front().at, {1, 0, 0});
    const glm::vec3 along =
        unit_or(sections[std::min(i + 1, sections.size() - 1)].at - sections[i > 0 ? i - 1 : 0].at,
                overall);
    // A tube that itself runs across the figure has its first radius fore and aft.
    const glm::vec3 wanted = std::abs(overall.y) > 0.7F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
    const glm::vec3 across = unit_or(wanted - along * glm::dot(wanted, along), {0, 0, 1});
    const glm::vec3 other = glm::cross(along, across);

    // A polygon with few sides is grown to the area of its ellipse, so that details match in bulk.
    const float step = glm::two_pi<float>() / static_cast<float>(tube.sides);
    const glm::vec2 radii = sections[i].radii * std::sqrt(step / std::sin(step));
    // Staggered rings break a rough surface into triangles rather than bands.
    const float start = tube.roughness > 0 && i % 2 == 1 ? 0 : 0.5F;
    std::vector<Corner> corners;
    for (int side = 0; side < tube.sides; ++side) {
        const float angle = step * (static_cast<float>(side) + start);
        const glm::vec3 out =
            across * radii.x * std::sin(angle) - other * radii.y * std::cos(angle);
        corners.push_back(
            {sections[i].at + out * (1 + tube.roughness * jitter(i, side)), sections[i].joint});
    }
    return corners;
}

void add_tube(const Tube& tube, bool capped, MeshBuilder& mesh) {
    const auto sides = static_cast<std::size_t>(tube.sides);
    std::vector<Corner> from = corners_of(tube, 0);
    const CrossSection& first = tube.sections.front();
    for (std::size_t s = 1; capped && s + 1 < sides; ++s)
        mesh.add({from[0], from[s + 1], from[s]}, first.coat);
    for (std::size_t i = 1; i < tube.sections.size(); ++i) {
        const CrossSection& band = tube.sections[i - 1];
        std::vector<Corner> to = corners_of(tube, i);
        for (std::size_t s = 0; s < sides; ++s) {
            const std::size_t t = (s + 1) % sides;
            const bool rising = i % 2 == 1;  // the short diagonal, where rings are staggered
            mesh.add({from[s], from[t], rising ? to[t] : to[s]}, band.coat);
            mesh.add({rising ? from[s] : from[t], to[t], to[s]}, band.coat);
        }
        from = std::move(to);
    }
    const CrossSection& last = tube.sections.back();
    for (std::size_t s = 1; capped && s + 1 < sides; ++s)
        mesh.add({from[0], from[s], from[s + 1]}, last.coat);
}

float widest(const Tube& tube) {
    float radius = 0;
    for (const CrossSection& section : tube.sections)
        radius = std::max({radius, section.radii.x, section.radii.y});
    return radius;
}

/// The volume of the cones between the cross-sections, divided by pi.
float bulk(const std::vector<CrossSection>& sections) {
    float sum = 0;
    for (std::size_t i = 1; i < sections.size(); ++i) {
        const glm::vec2 a = sections[i - 1].radii;
        const glm::vec2 b = sections[i].radii;
        sum += glm::distance(sections[i - 1].at, sections[i].at) *
               (a.x * a.y + b.x * b.y + (a.x + b.x) * (a.y + b.y)) / 6;
    }
    return sum;
}

/// Drops the rings that their neighbours predict to within `tolerance_m`, the best predicted first.
/// The colours on either side of such a ring blend, as a zebra's stripes do from afar.
void thin(std::vector<CrossSection>& sections, float tolerance_m) {
    while (sections.size() > 2) {
        std::size_t dullest = 0;
        float least = tolerance_m;
        for (std::size_t i = 1; i + 1 < sections.size(); ++i) {
            const auto& [a, section, b] = std::tie(sections[i - 1], sections[i], sections[i + 1]);
            if (a.joint != section.joint || section.joint != b.joint) continue;
            const float before = glm::distance(a.at, section.at);
            const float t = before / (before + glm::distance(section.at, b.at));
            const float error = glm::distance(section.at, glm::mix(a.at, b.at, t)) +
                                glm::distance(section.radii, glm::mix(a.radii, b.radii, t));
            if (error < least) std::tie(dullest, least) = std::pair(i, error);
        }
        if (dullest == 0) return;
        const float before = glm::distance(sections[dullest - 1].at, sections[dullest].at);
        const float after = glm::distance(sections[dullest].at, sections[dullest + 1].at);
        Coat& kept = sections[dullest - 1].coat;
        for (const auto face : {&Coat::over, &Coat::sides, &Coat::under})
            kept.*face += (sections[dullest].coat.*face - kept.*face) * after / (before + after);
        sections.erase(sections.begin() + static_cast<std::ptrdiff_t>(dullest));
    }
}

/// A straight bar of about the tube's bulk, in the colour of its largest band.
std::vector<CrossSection> bar_like(const std::vector<CrossSection>& sections) {
    CrossSection bar = sections.front();
    glm::vec2 radii{};
    float length = 0;
    float largest = 0;
    for (std::size_t i = 1; i < sections.size(); ++i) {
        const float span = glm::distance(sections[i - 1].at, sections[i].at);
        const glm::vec2 side = span * (sections[i - 1].radii + sections[i].radii) / 2.0F;
        if (side.x + side.y > largest) bar = sections[i - 1];
        largest = std::max(largest, side.x + side.y);
        radii += side;
        length += span;
    }
    bar.radii = radii / length;
    bar.coat = Coat::plain(bar.coat.sides);
    std::vector<CrossSection> ends{bar, bar};
    ends[0].at = glm::mix(sections.front().at, sections.back().at, 0.04F);
    ends[1].at = glm::mix(sections.back().at, sections.front().at, 0.04F);
    ends[0].joint = sections.front().joint;
    ends[1].joint = sections.back().joint;
    return ends;
}

void add_coarse(Tube tube, Detail detail, float height_m, MeshBuilder& mesh) {
    const float radius_m = widest(tube);
    const bool bulky = radius_m > 0.14F * height_m;
    const bool slender = radius_m < 0.07F * height_m;
    const float whole = bulk(tube.sections);
    tube.roughness = 0;
    thin(tube.sections, std::max(0.3F * radius_m, 0.04F * height_m));
    if (detail == Detail::middle) {
        tube.sides = std::min(tube.sides, bulky ? 6 : 4 - static_cast<int>(slender));
    } else {
        tube.sections = bar_like(tube.sections);
        tube.sides = bulky ? 4 : 3;
    }
    if (const float left = bulk(tube.sections); left > 0)
        for (CrossSection& section : tube.sections) section.radii *= std::sqrt(whole / left);
    add_tube(tube, !slender, mesh);
}

/// A box a little inside the model's bounds, in its mean colour.
Tube box_like(const MeshFile& model) {
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    Colour colour{};
    for (const Triangle& triangle : model.triangles) {
        colour += (triangle.texture ? triangle.texture->mean : triangle.colour) /
                  static_cast<float>(model.triangles.size());
        for (const glm::vec3& corner : triangle.corners) {
            low = glm::min(low, corner);
            high = glm::max(high, corner);
        }
    }
    const glm::vec3 centre = (low + high) / 2.0F;
    const glm::vec3 half = (high - low) / 2.0F;
    const auto end = [&](float sign) {
        return CrossSection{centre + glm::vec3(sign * 0.9F * half.x, 0, 0),
                            {half.y, half.z},
                            model.joint,
                            Coat::plain(colour)};
    };
    return {.sections = {end(-1), end(1)}, .sides = 4};
}

}  // namespace

Mesh mesh_of(const Figure& figure, Detail detail) {
    MeshBuilder mesh;
    for (const Tube& tube : figure.tubes) {
        if (detail == Detail::near) {
            add_tube(tube, true, mesh);
        } else if (detail <= tube.seen) {
            add_coarse(tube, detail, figure.height_m, mesh);
        }
    }
    for (const MeshFile& model : figure.models) {
        if (model.triangles.size() > most_model_triangles.at(index(detail))) {
            add_tube(box_like(model), true, mesh);
            continue;
        }
        mesh.add(model.triangles, model.joint);
    }
    return mesh.take();
}

Mesh mesh_of(const std::vector<Triangle>& triangles) {
    MeshBuilder mesh;
    mesh.add(triangles, 0);
    return mesh.take();
}

}  // namespace skittish::figure
