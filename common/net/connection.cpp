#include "common/net/connection.hpp"

#include <utility>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish::net {
namespace {

constexpr double retry_s = 0.1;
constexpr double keep_alive_s = 1;
constexpr std::uint32_t largest_briefing = 1U << 30U;

}  // namespace

Connection::Connection(Hello hello, Bytes upload, Send send, double now_s)
    : hello_(hello),
      upload_(std::move(upload)),
      send_(std::move(send)),
      heard_at_s_(now_s),
      speak_at_s_(now_s) {
    hello_.upload_bytes = static_cast<std::uint32_t>(upload_.size());
}

bool Connection::is_ours(const Message& message) const {
    return phase_ != Phase::greeting && message.header.run == header_.run &&
           message.header.epoch == header_.epoch;
}

bool Connection::is_news(const Message& message) {
    if (Serials::numbers(message.kind)) return serials_.take(message.header.tick);
    if (message.kind != Kind::percepts || newest_tick_ >= message.header.tick) return false;
    newest_tick_ = message.header.tick;
    return true;
}

std::optional<Message> Connection::receive(ByteView datagram, double now_s) try {
    const std::optional<Message> message = parse(datagram);
    if (!message || phase_ == Phase::finished) return std::nullopt;
    if (message->kind == Kind::refusal) refused(*message, now_s);
    if (message->version != protocol_version) return std::nullopt;
    if (message->kind == Kind::welcome) welcomed(*message, now_s);
    if (!is_ours(*message)) return std::nullopt;

    // Repeated percepts are answered again, but they do not count as a sign that the world is
    // alive.
    const bool news = is_news(*message);
    if (!news && Serials::numbers(message->kind)) return std::nullopt;
    if (news) heard_at_s_ = now_s;
    if (message->kind == Kind::goodbye) {
        phase_ = Phase::finished;
    } else if (message->kind == Kind::fetch) {
        serve(message->read<Fetch>(), upload_, header_, sender());
    } else if (phase_ == Phase::briefing) {
        if (message->kind == Kind::chunk && download_) download_->receive(message->read<Chunk>());
    } else {
        if (message->kind == Kind::status || message->kind == Kind::percepts) acknowledged_ = true;
        if (acknowledged_ && news) speak_at_s_ = now_s + keep_alive_s;
        return message;
    }
    return std::nullopt;
} catch (const Malformed&) {
    return std::nullopt;
}

void Connection::welcomed(const Message& message, double now_s) {
    const auto welcome = message.read<Welcome>();
    const bool sane = welcome.tick_rate_hz >= 1 && welcome.tick_rate_hz <= limits::tick_rate_hz &&
                      welcome.briefing_bytes <= largest_briefing;
    if (phase_ != Phase::greeting || welcome.nonce != hello_.nonce || !sane) return;
    if ((hello_.features & ~welcome.features & Hello::model_checked) != 0) {
        throw InputError(
            "the world is of an earlier Skittish, which has another version of the model; run the "
            "same Skittish for the world and its daemons");
    }
    header_ = {message.header.epoch, message.header.run, 0};
    serials_ = Serials(Serials::End::client);
    newest_tick_.reset();
    heard_at_s_ = now_s;
    tick_rate_hz_ = welcome.tick_rate_hz;
    download_.emplace(0, welcome.briefing_bytes);
    phase_ = Phase::briefing;
    acknowledged_ = false;
    speak_at_s_ = now_s;
}

void Connection::refused(const Message& message, double now_s) {
    const auto refusal = message.read<Refusal>();
    const bool answers_hello = phase_ == Phase::greeting && refusal.nonce == hello_.nonce;
    if (!answers_hello && !is_ours(message)) return;
    const std::string text = excerpt(text_of(refusal.text), datagram_bytes);
    switch (refusal.reason) {
        case Refusal::Reason::unknown_connection:
            // The world was restarted, or dropped this client. A new nonce tells the next welcome
            // from the last.
            phase_ = Phase::greeting;
            ++hello_.nonce;
            speak_at_s_ = now_s;
            return;
        case Refusal::Reason::version: throw std::runtime_error(version_mismatch(message.version));
        case Refusal::Reason::request: throw InputError("the world refused: " + text);
        default: throw std::runtime_error("the world refused: " + text);
    }
}

double Connection::advance(double now_s) {
    if (phase_ == Phase::briefing && download_) {
        if (!download_->complete()) return download_->advance(now_s, header_, sender());
        briefing_ = download_->bytes();
        download_.reset();
        phase_ = Phase::joined;
    }
    if (now_s < speak_at_s_) return speak_at_s_;
    speak_at_s_ = now_s + retry_s;
    if (phase_ == Phase::greeting) {
        Bytes hello = datagram({}, hello_);
        hello.resize(Hello::padded_bytes);
        send_(hello);
    } else if (phase_ == Phase::joined) {
        ping(now_s);
    }
    return speak_at_s_;
}

void Connection::ping(double now_s, std::uint8_t more_flags) {
    Ping ping = ping_;
    ping.flags |= more_flags;
    Bytes padded = datagram(header_, ping);
    padded.resize(Ping::padded_bytes);
    tell(padded);
    speak_at_s_ = now_s + (acknowledged_ ? keep_alive_s / 4 : retry_s);
}

void Connection::leave() {
    if (phase_ == Phase::briefing || phase_ == Phase::joined) tell(datagram(header_, Goodbye{}));
    phase_ = Phase::finished;
}

std::optional<Bytes> Connection::take_briefing() { return std::exchange(briefing_, std::nullopt); }

}  // namespace skittish::net
