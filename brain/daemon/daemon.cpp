#include "brain/daemon/daemon.hpp"

#include <cmath>

#include "brain/files/format.hpp"
#include "brain/state.hpp"
#include "brain/think.hpp"
#include "common/model_version.hpp"

namespace skittish::brain {
namespace {

Bytes upload_of(const std::optional<Program>& program) {
    if (!program) return {};
    const std::string text = to_xml(*program);
    const ByteView bytes = bytes_of(text);
    return {bytes.begin(), bytes.end()};
}

template <class Pointer>
void point_at_rows(std::vector<Pointer>& rows, std::vector<float>& values, std::size_t count) {
    rows.clear();
    for (std::size_t start = 0; start < values.size(); start += count)
        rows.push_back(&values[start]);
}

}  // namespace

Daemon::Daemon(Request request, std::uint64_t nonce, const net::Send& send, double now_s)
    : own_brain_(std::move(request.brain)),
      simd_(request.simd),
      send_(send),
      connection_(
          {.nonce = nonce,
           .features = net::Hello::numbered | net::Hello::model_checked | net::Hello::quick_tags,
           .role = net::Role::brain,
           .animals = request.animals,
           .first_id = request.first_id,
           .process = request.process,
           .model = model_version},
          upload_of(own_brain_), send, now_s) {}

double Daemon::advance(double now_s) {
    const double next_s = connection_.advance(now_s);
    if (const auto briefing = connection_.take_briefing()) {
        batches_.clear();
        animals_.reset();
        programs_ = decode_briefing(*briefing);
    }
    return next_s;
}

void Daemon::receive(ByteView datagram, double now_s) {
    const std::optional<net::Message> message = connection_.receive(datagram, now_s);
    if (!message) return;
    try {
        switch (message->kind) {
            case net::Kind::percepts:
                answer(message->read<net::Percepts>(), message->header.tick,
                       message->has_quick_tag);
                break;
            case net::Kind::handover:
                take_over(message->read<net::Handover>(), message->header.tick);
                break;
            case net::Kind::status: animals_ = message->read<net::Status>().animals; break;
            default: break;
        }
    } catch (const Malformed&) {
        return;  // as good as lost
    }
}

void Daemon::take_over(const net::Handover& handover, Tick tick) {
    Held fresh;
    if (handover.brain == net::Handover::uploaded_brain && own_brain_) fresh.program = &*own_brain_;
    if (handover.brain < programs_.size()) fresh.program = &programs_[handover.brain];
    if (fresh.program == nullptr || handover.count == 0) return;

    ByteReader in(handover.columns);
    in.take(handover.count * sizeof(AnimalId));  // a built-in brain has no use for its id
    fresh.choices.resize(handover.count);
    fresh.state.resize(handover.count * fresh.program->state_rows);
    in.get_all(std::span(fresh.choices));
    in.get_all(std::span(fresh.state));
    if (!is_possible_state(*fresh.program,
                           handover.columns.subspan(handover.count * sizeof(AnimalId)),
                           handover.count))
        return;
    fresh.handed_over = tick;

    Held& held = batches_[handover.batch];
    const bool stale = held.answered >= tick || held.handed_over >= tick;
    if (!stale) held = std::move(fresh);
}

void Daemon::answer(const net::Percepts& percepts, Tick tick, bool with_quick_tag) {
    const auto found = batches_.find(percepts.batch);
    if (found == batches_.end()) return;
    Held& held = found->second;
    if (held.answered == tick) {
        send_(held.answer);
        return;
    }
    const bool in_step = (percepts.flags & net::Percepts::after_handover) != 0
                             ? held.handed_over == tick && !held.answered
                             : held.answered == tick - 1;
    const std::size_t count = held.choices.size();
    if (!in_step || percepts.count != count) return;

    senses_.resize(count * held.program->senses.size());
    ByteReader(percepts.columns).get_all(std::span(senses_));
    for (std::size_t row = 0; row < held.program->senses.size(); ++row) {
        const float most =
            held.program->senses[row].ends_with("-who") ? largest_label : float{last_whole_label};
        if (!all_within({-most, most},
                        std::as_bytes(std::span(senses_).subspan(row * count, count))))
            return;
    }
    point_at_rows(sense_rows_, senses_, count);
    point_at_rows(state_rows_, held.state, count);
    think(*held.program,
          {.dt_s = static_cast<float>(1 / connection_.tick_rate_hz()),
           .emotions = (percepts.flags & net::Percepts::emotions_off) == 0,
           .simd = simd_},
          {.count = count,
           .senses = sense_rows_,
           .state = state_rows_,
           .choice = held.choices.data()});

    net::Header header = connection_.header();
    header.tick = tick;
    ByteWriter out =
        net::write(held.answer, header, net::Intents{percepts.batch, percepts.count, 0, {}});
    out.put_bytes(std::as_bytes(std::span(held.choices)));
    out.put_bytes(std::as_bytes(std::span(held.state)));
    if (with_quick_tag) held.answer[net::kind_offset] |= net::quick_tag;
    held.answered = tick;
    send_(held.answer);
}

}  // namespace skittish::brain
