#pragma once

#include <filesystem>
#include <optional>

#include "lab/live_database.hpp"
#include "lab/study/design/fingerprint.hpp"

namespace skittish::study {

struct Participant {
    std::uint32_t number;      ///< from 1
    std::uint32_t steps_done;  ///< and so the step that is next
};

/// A study's answers, in SQLite. Each change is on the disk before its call returns.
class Store {
  public:
    static constexpr std::int64_t format_version = 2;
    static constexpr std::string_view file_name = "answers.sqlite";

    /// Makes the file if need be. Throws if it holds answers to a different study. A study that
    /// began under another version of the model goes on, and each answer keeps its version.
    static Store to_collect(const std::filesystem::path& folder, const Study& study);
    /// Throws unless it holds answers to the same questions.
    static Store to_read(const std::filesystem::path& folder, const Study& study);

    /// Tells this study from any other that a browser has met at the same address.
    [[nodiscard]] std::string id() const;
    [[nodiscard]] std::uint32_t participant_count() const;
    /// A token is a random number that a browser made up, and all that is known of its user.
    [[nodiscard]] std::optional<Participant> find(std::string_view token) const;
    Participant join(std::string_view token);

    /// The sheet must be for its participant's next step.
    void add(const StepAnswers& sheet);
    /// What was stored for a step that the participant has taken.
    [[nodiscard]] Answers answers_at(std::uint32_t participant, std::uint32_t step) const;
    /// By participant and step.
    [[nodiscard]] std::vector<StepAnswers> sheets() const;
    /// Only those that were given under one version of the model.
    [[nodiscard]] std::vector<StepAnswers> sheets(std::int64_t model) const;
    /// The participants who have taken this many steps.
    [[nodiscard]] std::vector<std::uint32_t> finishers(std::size_t steps) const;

  private:
    explicit Store(const std::filesystem::path& folder);

    [[nodiscard]] std::int64_t integer(std::string_view sql) const;
    [[nodiscard]] std::optional<std::string> changed_part(const Fingerprint& parts) const;
    [[noreturn]] void refuse(const Study& study, const std::string& part) const;
    void import_format_1(const Study& study, bool in_place);
    void require_same_study(const Study& study, const Fingerprint& parts) const;
    void describe(const Study& study, const Fingerprint& parts);
    void begin_afresh(const Study& study, const Fingerprint& parts);

    std::filesystem::path folder_;
    lab::LiveDatabase database_;
};

}  // namespace skittish::study
