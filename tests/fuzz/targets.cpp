#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <span>

#include "common/sources.hpp"

namespace skittish::fuzz {

Patches::Patches(std::string_view input) {
    while (input.size() >= 4) {
        const auto at = [&](std::size_t i) -> std::size_t {
            return static_cast<unsigned char>(input[i]);
        };
        patches_.push_back({at(0), at(1) + 256 * at(2), at(3) >= 224, input.substr(4, at(3) % 32)});
        input.remove_prefix(4 + patches_.back().bytes.size());
    }
}

std::set<std::size_t> Patches::numbers() const {
    std::set<std::size_t> numbers;
    for (const Patch& patch : patches_) numbers.insert(patch.number);
    return numbers;
}

bool Patches::apply(std::size_t number, std::vector<std::byte>& message) const {
    bool applied = false;
    for (const Patch& patch : patches_) {
        if (patch.number != number) continue;
        const std::size_t offset = patch.offset % (message.size() + 1);
        const std::size_t end = offset + patch.bytes.size();
        message.resize(patch.cuts ? end : std::max(end, message.size()));
        std::ranges::copy(std::as_bytes(std::span(patch.bytes)),
                          std::span(message).subspan(offset).begin());
        applied = true;
    }
    return applied;
}

std::vector<std::string> Patches::seeds(std::size_t count, std::string_view head) {
    std::vector<std::string> inputs(count, std::string(head));
    for (std::size_t i = 0; i < count; ++i)
        inputs[i] += std::string{static_cast<char>(i), 40, 0, 4, 0, 0, '\xC0', '\x7F'};
    return inputs;
}

std::shared_ptr<const Model> small_scenario() {
    const std::string scenario = R"(<scenario duration="1"><field width="20" depth="20"/>
        <water x="7" radius="1"/><wall x1="3" y1="-2" x2="3" y2="2"/><animal species="w.xml" x="-4"/>
        <herd species="a.xml" count="2" radius="1" heading="180"><goal x="5"/></herd></scenario>)";
    const std::string brain =
        R"(<brain><memory slots="1"><innate species="wolf" courage="-1"/></memory>
        <cortex><sensor name="predator"/></cortex><hypothalamus><drive name="d"/></hypothalamus>
        <amygdala><emotion name="fear" rise="0"><input from="predator"/></emotion></amygdala>
        <basal-ganglia><bottom name="travel"><input from="d"/></bottom><bottom name="flee"/>
        </basal-ganglia></brain>)";
    const std::string prey =
        R"(<species name="person" brain="b.xml"><gland odour="fear"/><stamina/></species>)";
    const std::string wolf = R"(<species name="wolf" diet="meat" brain="b.xml"/>)";
    return load_scenario(Recipe{
        "s.xml", {}, {{"s.xml", scenario}, {"a.xml", prey}, {"w.xml", wolf}, {"b.xml", brain}}});
}

std::vector<std::string> shipped_files(std::string_view folder) {
    Sources disk;
    std::vector<std::string> files;
    for (const std::string& name : shipped_names(folder))
        files.emplace_back(disk.open_named("", folder, name, {}).bytes);
    return files;
}

}  // namespace skittish::fuzz
