#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "brain/program.hpp"
#include "common/maths/simd.hpp"
#include "common/net/connection.hpp"

namespace skittish::brain {

/// What a daemon asks of a world.
struct Request {
    std::uint32_t animals = 1;  ///< or net::all_animals
    AnimalId first_id = no_animal;
    std::optional<Program> brain;  ///< to run instead of the scenario's
    std::uint32_t process = 0;
    simd::Target simd;
};

/// Runs the brains of the animals that a world hands over. It owns neither socket nor clock.
class Daemon {
  public:
    Daemon(Request request, std::uint64_t nonce, const net::Send& send, double now_s);

    void receive(ByteView datagram, double now_s);
    /// Sends what is due. Returns when to call again.
    double advance(double now_s);
    void leave() { connection_.leave(); }

    [[nodiscard]] const net::Connection& connection() const { return connection_; }
    /// How many animals the world last said that this daemon runs, once it has said.
    [[nodiscard]] std::optional<std::uint32_t> animals() const { return animals_; }

  private:
    /// The animals that one datagram carries.
    struct Held {
        const Program* program = nullptr;
        std::vector<std::uint8_t> choices;
        std::vector<float> state;  ///< row after row
        std::optional<Tick> handed_over;
        std::optional<Tick> answered;
        Bytes answer;  ///< sent again if the percepts come again, so that nobody thinks twice
    };

    void take_over(const net::Handover& handover, Tick tick);
    void answer(const net::Percepts& percepts, Tick tick, bool with_quick_tag);

    std::optional<Program> own_brain_;
    simd::Target simd_;
    net::Send send_;
    net::Connection connection_;
    std::vector<Program> programs_;
    std::unordered_map<std::uint32_t, Held> batches_;
    std::optional<std::uint32_t> animals_;

    std::vector<float> senses_;
    std::vector<const float*> sense_rows_;
    std::vector<float*> state_rows_;
};

}  // namespace skittish::brain
