#pragma once

#include <memory>
#include <string>
#include <vector>

#include "body/context.hpp"
#include "brain/program.hpp"
#include "common/xml/path.hpp"
#include "common/xml/reader.hpp"

namespace skittish {

struct GroupKind;

/// The children of a <scenario> that an event may change.
inline constexpr auto changeable_sections =
    std::to_array<std::string_view>({"weather", "rules", "air", "grass"});

/// The names of all_senses(), for what reads files and need not know more of them.
std::span<const std::string_view> sense_names();

/// The XML that Settings are read from, in the order that a PATH searches it.
struct SettingsFiles {
    struct File {
        enum class Kind : std::uint8_t { sections, group, species, brain };

        Kind kind;
        std::size_t number;  ///< among those of its kind
        xml::Node tree;
        const GroupKind* group = nullptr;
        bool is_visitor = false;  ///< a species that is here only for a watcher to place
    };
    /// Where a PATH leads. `element` is null for one that would be added to the file's root.
    struct Target {
        std::size_t file;
        const xml::Node* element;
    };

    std::shared_ptr<Sources> sources;
    std::vector<File> all;

    /// Throws InputError, which says that the PATH should name `expected`, if it leads nowhere.
    [[nodiscard]] Target find(const xml::Assignment& assignment, std::string_view expected) const;
    [[nodiscard]] std::optional<Target> find_in_species(const xml::Assignment& assignment) const;
    /// Warns if a PATH that names no species has led to one that its author may not expect.
    void warn_of_surprise(const Target& target, const xml::Assignment& assignment,
                          Warnings& warnings) const;
    /// Writes the attribute into the XML itself.
    void write(const Target& target, const xml::Assignment& assignment);
};

/// The part of a scenario that can change while it runs: its weather, rules, air, grass, gates,
/// species and brains, and what modules add. A copy shares the XML, which is never changed.
class Settings {
  public:
    Settings() = default;
    explicit Settings(SettingsFiles files);

    enum class Change : std::uint8_t {
        value,      ///< one number or switch was written where it is used
        structure,  ///< a name or a new element was set, so the files were read again
    };
    /// Changes one attribute, after the same checks as a file gets. If that throws, nothing has
    /// changed.
    Change set(const xml::Assignment& assignment);
    /// The number of a brain from outside the scenario, which is added if it is new.
    std::uint16_t adopt(const brain::Program& program);
    /// Throws InputError if `adopt` would.
    void require_room_for(const brain::Program& program) const;

    [[nodiscard]] const SettingsFiles& files() const { return *files_; }
    [[nodiscard]] const Conditions& conditions() const { return conditions_; }
    /// Each species' own brain comes first, in their order.
    [[nodiscard]] const std::vector<brain::Program>& brains() const { return brains_; }
    [[nodiscard]] std::span<const brain::Program> scenario_brains() const {
        return std::span(brains_).first(scenario_brains_);
    }
    [[nodiscard]] std::span<const brain::Program> uploaded_brains() const {
        return std::span(brains_).subspan(scenario_brains_);
    }
    /// Rises whenever the scenario's brains change.
    [[nodiscard]] std::uint32_t brains_revision() const { return brains_revision_; }
    /// The names of the rows of col::emotions.
    [[nodiscard]] const std::vector<std::string>& emotions() const { return emotions_; }
    [[nodiscard]] const Bag& modules() const { return modules_; }

  private:
    /// A value that was written here, and is not in the XML.
    struct Written {
        SettingsFiles::Target target;
        xml::Assignment assignment;
    };

    void read(const SettingsFiles::File& file);
    void read_values(const SettingsFiles::File& file, const xml::Element& root);
    void vary_traits(const SettingsFiles::File& file, const xml::Element& root);
    /// False if the attribute is not one of the file's plain values.
    bool write_value(const SettingsFiles::Target& target, const xml::Assignment& assignment);
    [[nodiscard]] Settings read_again_with(const SettingsFiles::Target& target,
                                           const xml::Assignment& assignment) const;

    std::shared_ptr<const SettingsFiles> files_;
    std::vector<Written> written_;

    Conditions conditions_;
    std::vector<brain::Program> brains_;
    std::size_t scenario_brains_ = 0;
    std::uint32_t brains_revision_ = 0;
    std::vector<std::string> emotions_;
    Bag modules_;
};

}  // namespace skittish
