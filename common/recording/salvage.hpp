#pragma once

#include <functional>

#include "common/recording/recording.hpp"

namespace skittish {

/// Reads what is still sound in a recording that Recording refuses. Whatever cannot be done at all
/// is an InputError that names the part at fault.
class Salvage {
  public:
    explicit Salvage(std::string path);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Its recipe has only the scenario's name.
    [[nodiscard]] const RecordingHead& head() const { return head_; }

    /// Calls `take` with each sound frame in turn, until it returns false. Its second argument says
    /// that frames were lost just before this one. A frame is lost with the one that it builds on.
    void frames(const std::function<bool(const Frame&, bool)>& take) const;

    [[nodiscard]] Recipe recipe() const;
    [[nodiscard]] std::vector<Input> inputs() const;
    [[nodiscard]] std::vector<Births> births() const;
    /// These four give nothing for what is damaged.
    [[nodiscard]] std::optional<std::vector<Deaths>> deaths() const;
    [[nodiscard]] Notes notes() const;
    [[nodiscard]] std::vector<Tick> checkpoint_ticks() const;
    [[nodiscard]] std::optional<StoredCheckpoint> checkpoint_at(Tick tick) const;

  private:
    [[nodiscard]] std::optional<Tick> tick_of_frame(std::size_t number) const;

    std::string path_;
    Database database_;
    const Format* format_;
    RecordingHead head_;
    std::vector<Tick> imported_ticks_;
};

}  // namespace skittish
