#pragma once

#include "world/world.hpp"

namespace skittish {

/// A brain that a user wrote, as it declares itself. The world sends it percepts and keeps its
/// intents, and knows nothing of what goes on inside.
class OutsideBrain {
  public:
    /// The names that this world knows.
    static Bytes briefing(const World& world);

    /// Throws InputError, which says what is known, for a name that is not.
    OutsideBrain(const World& world, ByteView declaration);

    /// In order of id.
    [[nodiscard]] const std::vector<AnimalId>& animals() const { return animals_; }
    /// Whether it is to be waited for without limit.
    [[nodiscard]] bool unhurried() const { return unhurried_; }
    /// The most animals whose percepts and intents each fit a datagram.
    [[nodiscard]] std::size_t batch_capacity() const;

    void put_percepts(ByteWriter& out, const World& world, std::span<const AnimalId> ids) const;
    /// Throws Malformed, which names the animal, for an answer that no body can act on.
    [[nodiscard]] std::vector<input::Intent> get_intents(ByteView columns, const World& world,
                                                         std::span<const AnimalId> ids) const;

  private:
    std::vector<AnimalId> animals_;
    std::vector<std::size_t> senses_;
    std::vector<std::size_t> emotions_;  ///< rows of col::emotions
    bool unhurried_ = false;
};

}  // namespace skittish
