#include "server/watch/watcher.hpp"

#include "common/recording/packed_recipe.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

constexpr double ping_every_s = 1.0 / 60;
constexpr double command_patience_s = 0.05;
/// A download that has been still this long is given up, since the world may have dropped its blob.
constexpr double stalled_s = 1;
constexpr std::uint32_t largest_blob = 1U << 30U;

}  // namespace

Watcher::Watcher(std::uint64_t nonce, const net::Send& send, double now_s)
    : connection_({.nonce = nonce, .role = net::Role::viewer}, {}, send, now_s) {
    look_at({});
}

void Watcher::look_at(const Interest& interest) {
    const auto [low, high] = interest.region;
    connection_.set_ping(
        {net::Ping::names_a_region, low.x, low.y, high.x, high.y, interest.animal});
}

void Watcher::Stream::offer(const net::Status::Blob& blob, double now_s) {
    if (blob.number <= number || blob.bytes > largest_blob) return;
    number = blob.number;
    download.emplace(blob.number, blob.bytes);
    stirred_s = now_s;
}

double Watcher::Stream::advance(double now_s, const net::Header& header, const net::Send& send) {
    if (!download) return now_s + stalled_s;
    if (download->complete()) {
        whole = download->bytes();
    } else if (now_s - stirred_s < stalled_s) {
        return download->advance(now_s, header, send);
    } else {
        --number;
    }
    download.reset();
    return now_s;
}

void Watcher::receive(ByteView datagram, double now_s) {
    const std::optional<net::Message> message = connection_.receive(datagram, now_s);
    if (!message) return;
    try {
        if (message->kind == net::Kind::status) hear(message->read<net::Status>(), now_s);
        if (message->kind != net::Kind::chunk) return;
        const auto chunk = message->read<net::Chunk>();
        Stream& stream = chunk.blob == snapshots_.number ? snapshots_ : details_;
        if (stream.download) stream.download->receive(chunk);
        if (chunk.blob == stream.number) stream.stirred_s = now_s;
    } catch (const Malformed&) {
        return;  // as good as lost
    }
}

void Watcher::hear(const net::Status& status, double now_s) {
    if (status.commands < status_.commands) return;  // overtaken on the way
    if (!std::isfinite(status.speed) || status.speed < 0) return;
    if (status.commands > status_.commands && !commands_.empty()) {
        commands_.pop_front();
        command_sent_s_.reset();
    }
    status_ = status;
    status_.notice = {};
    notice_ = excerpt(text_of(status.notice), net::datagram_bytes);
    snapshots_.offer(status.snapshot, now_s);
    details_.offer(status.detail, now_s);
}

double Watcher::advance(double now_s) {
    double next_s = connection_.advance(now_s);
    if (const auto briefing = connection_.take_briefing()) {
        recipe_ = decode_recipe(*briefing);
        snapshots_ = {};
        details_ = {};
        status_ = {};
        commands_.clear();
        command_sent_s_.reset();
    }
    if (connection_.phase() != net::Connection::Phase::joined) return next_s;

    const net::Header& header = connection_.header();
    const net::Send send = connection_.sender();
    next_s = std::min(
        {next_s, snapshots_.advance(now_s, header, send), details_.advance(now_s, header, send)});
    if (!commands_.empty()) {
        if (!command_sent_s_ || now_s - *command_sent_s_ >= command_patience_s) {
            Bytes out;
            ByteWriter writer = net::write(out, header, net::Command{status_.commands + 1, {}});
            put_input(writer, commands_.front());
            send(out);
            command_sent_s_ = now_s;
        }
        next_s = std::min(next_s, *command_sent_s_ + command_patience_s);
    }
    // A ping makes the world let go of the blobs that it last offered.
    if (snapshots_.download || snapshots_.whole) return next_s;
    if (now_s >= ping_at_s_) {
        const bool detail = !details_.download && std::exchange(wants_detail_, false);
        connection_.ping(now_s, detail ? net::Ping::wants_detail : std::uint8_t{0});
        ping_at_s_ = now_s + ping_every_s;
    }
    return std::min(next_s, ping_at_s_);
}

void Watcher::command(const Input& input) {
    constexpr std::size_t longest_text = 900;
    if (input.text.size() > longest_text)
        throw InputError("this is too long to send: " + excerpt(input.text));
    const bool replaces_last = commands_.size() > 1 && input.kind == Input::drag &&
                               commands_.back().kind == Input::drag &&
                               commands_.back().animals == input.animals;
    if (replaces_last) commands_.pop_back();
    commands_.push_back(input);
}

std::optional<Snapshot> Watcher::take_snapshot() {
    const auto bytes = std::exchange(snapshots_.whole, std::nullopt);
    return bytes ? std::optional(decode_snapshot(*bytes)) : std::nullopt;
}

std::optional<Detail> Watcher::take_detail() {
    const auto bytes = std::exchange(details_.whole, std::nullopt);
    return bytes ? std::optional(decode_detail(*bytes)) : std::nullopt;
}

}  // namespace skittish
