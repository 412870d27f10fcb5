#include "tests/support/outside_client.hpp"

namespace skittish::test {
namespace {

Bytes declaration_of(const OutsideClient::Design& design) {
    Bytes bytes;
    ByteWriter out(bytes);
    out.put(static_cast<std::uint8_t>(design.unhurried));
    for (const OutsideClient::Names* names : {&design.animals, &design.senses, &design.emotions}) {
        out.put(static_cast<std::uint32_t>(names->size()));
        for (const std::string& name : *names) out.put_text(name);
    }
    return bytes;
}

}  // namespace

OutsideClient::Design OutsideClient::pursuer() {
    return {
        {"wolf"}, {"prey", "prey-bearing"}, {"anger"}, [](AnimalId /*id*/, const Percept& percept) {
            const Action action = percept.at("prey") > 0.95F ? Action::chase : Action::move;
            return Answer{action, percept.at("prey-bearing"), 6, {percept.at("prey")}};
        }};
}

OutsideClient::OutsideClient(Design design, std::uint64_t nonce, const net::Send& send,
                             double now_s)
    : connection({.nonce = nonce, .role = net::Role::outside, .animals = net::all_animals},
                 declaration_of(design), send, now_s),
      design_(std::move(design)),
      send_(send) {}

double OutsideClient::advance(double now_s) {
    const double next_s = connection.advance(now_s);
    if (const auto fresh = connection.take_briefing()) {
        briefing = *fresh;
        tick.reset();
    }
    return next_s;
}

net::Header OutsideClient::header() const {
    return {connection.header().epoch, connection.header().run, tick.value_or(0)};
}

void OutsideClient::fail(AnimalId animal, std::string_view text) {
    connection.tell(
        net::datagram(header(), net::Failure{animal, tick.value_or(0), bytes_of(text)}));
}

void OutsideClient::receive(ByteView datagram, double now_s) {
    const auto message = connection.receive(datagram, now_s);
    if (!message || message->kind != net::Kind::percepts || tick > message->header.tick) return;
    if (tick != message->header.tick) {
        tick = message->header.tick;
        batches_.clear();
        gathered_ = 0;
    }
    const auto percepts = message->read<net::Percepts>();
    Held& held = batches_[percepts.batch];
    if (held.percepts.empty()) gathered_ += percepts.count;
    held.percepts.assign(datagram.begin(), datagram.end());
    if (!held.answer.empty()) {
        send_(held.answer);
    } else if (gathered_ < ByteReader(percepts.columns).get<std::uint32_t>()) {
        send_(net::datagram(
            header(), net::Intents{percepts.batch, percepts.count, net::Intents::receipt, {}}));
    } else {
        largest_round = std::max(largest_round, gathered_);
        for (auto& [number, batch] : batches_) answer(batch);
    }
}

void OutsideClient::answer(Held& held) {
    if (!held.answer.empty()) return;
    const auto percepts = net::parse(held.percepts).value_or(net::Message{}).read<net::Percepts>();
    ByteReader in(percepts.columns.subspan(sizeof(std::uint32_t)));
    std::vector<AnimalId> ids(percepts.count);
    in.get_all(std::span(ids));
    std::vector<Percept> sensed(ids.size());
    for (const std::string& sense : design_.senses) {
        for (Percept& percept : sensed) percept[sense] = in.get<float>();
    }
    std::vector<Answer> answers(ids.size());
    std::ranges::transform(ids, sensed, answers.begin(), design_.think);

    ByteWriter out =
        net::write(held.answer, header(), net::Intents{percepts.batch, percepts.count, 0, {}});
    for (const Answer& one : answers) out.put(one.action);
    for (const Answer& one : answers) out.put(one.heading);
    for (const Answer& one : answers) out.put(one.speed);
    for (std::size_t emotion = 0; emotion < design_.emotions.size(); ++emotion) {
        for (const Answer& one : answers) out.put(one.emotions.at(emotion));
    }
    send_(held.answer);
}

}  // namespace skittish::test
