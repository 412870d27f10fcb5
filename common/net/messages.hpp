#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/bytes.hpp"
#include "common/vocabulary.hpp"

/// The datagrams of docs/protocol.md. A reader ignores bytes after the fields it knows, so a
/// message can grow at its end.
namespace skittish::net {

inline constexpr std::uint8_t protocol_version = 1;
inline constexpr std::size_t datagram_bytes = 1'200;
inline constexpr std::size_t kind_offset = 3;
/// Added to a datagram's kind, this has it tagged with SipHash, which is several times as fast.
inline constexpr std::byte quick_tag{0x80};
inline constexpr std::size_t tag_offset = 20;
inline constexpr std::size_t tag_bytes = 16;
inline constexpr std::size_t header_bytes = tag_offset + tag_bytes;

enum class Kind : std::uint8_t {
    hello = 1,
    welcome,
    refusal,
    fetch,
    chunk,
    ping,
    status,
    handover,
    percepts,
    intents,
    goodbye,
    command,
    failure,
};

struct Header {
    std::uint32_t epoch = 0;  ///< one connection within the run
    std::uint64_t run = 0;    ///< one life of a world server
    Tick tick = 0;            ///< or a serial, in a message that is of no tick
};

struct Message {
    std::uint8_t version;
    Kind kind;
    Header header;
    ByteView body;
    bool has_quick_tag = false;

    [[nodiscard]] std::size_t size() const { return header_bytes + body.size(); }

    /// Throws Malformed if the body is too short.
    template <class Body>
    [[nodiscard]] Body read() const {
        ByteReader in(body);
        Body parsed;
        Body::fields(parsed, [&in]<class T>(T& field) {
            if constexpr (std::is_same_v<T, ByteView>) {
                field = in.rest();
            } else {
                field = in.get<T>();
            }
        });
        return parsed;
    }
};

/// Returns nothing unless the datagram starts with the protocol's mark and has a whole header.
std::optional<Message> parse(ByteView datagram);

/// Starts `out` afresh with a header. The tag is left zero for the channel to fill.
ByteWriter begin_datagram(Bytes& out, Kind kind, const Header& header);

/// Writes a whole message. Columns may be appended through the writer that comes back.
template <class Body>
ByteWriter write(Bytes& out, const Header& header, const Body& body) {
    ByteWriter writer = begin_datagram(out, Body::kind, header);
    Body::fields(body, [&writer]<class T>(const T& field) {
        if constexpr (std::is_same_v<T, ByteView>) {
            writer.put_bytes(field);
        } else {
            writer.put(field);
        }
    });
    return writer;
}

template <class Body>
Bytes datagram(const Header& header, const Body& body) {
    Bytes out;
    write(out, header, body);
    return out;
}

/// How protocol logic hands over a datagram for its peer.
using Send = std::function<void(ByteView)>;

template <class Visit, class... Fields>
void in_order(Visit& visit, Fields&... fields) {
    (visit(fields), ...);
}

enum class Role : std::uint8_t { brain = 1, viewer, outside, monitor };

inline constexpr std::uint32_t all_animals = ~std::uint32_t{0};

struct Hello {
    static constexpr Kind kind = Kind::hello;
    /// Padded to this, so that no answer to a stranger is larger than the question.
    static constexpr std::size_t padded_bytes = 256;
    /// The feature that both ends give their datagrams serials. Every client must have it.
    static constexpr std::uint32_t numbered = 1;
    /// The feature that the world refuses a daemon of another model. A daemon asks for it.
    static constexpr std::uint32_t model_checked = 2;
    /// The feature that percepts have quick tags, as the intents that answer them then do.
    static constexpr std::uint32_t quick_tags = 4;

    std::uint64_t nonce = 0;
    std::uint32_t features = numbered;
    Role role = Role::brain;
    std::uint32_t animals = 1;
    AnimalId first_id = no_animal;
    std::uint32_t upload_bytes = 0;
    std::uint32_t process = 0;  ///< its id on the client's host, or 0
    std::uint32_t model = 0;    ///< the version that a daemon thinks with; others leave it 0

    static void fields(auto& m, auto visit) {
        in_order(visit, m.nonce, m.features, m.role, m.animals, m.first_id, m.upload_bytes,
                 m.process, m.model);
    }
};

struct Welcome {
    static constexpr Kind kind = Kind::welcome;

    std::uint64_t nonce = 0;
    std::uint32_t features = 0;
    double tick_rate_hz = 0;
    std::uint32_t briefing_bytes = 0;

    static void fields(auto& m, auto visit) {
        in_order(visit, m.nonce, m.features, m.tick_rate_hz, m.briefing_bytes);
    }
};

struct Refusal {
    static constexpr Kind kind = Kind::refusal;
    enum class Reason : std::uint8_t { version = 1, unknown_connection, request, full, key };

    std::uint64_t nonce = 0;  ///< of the hello refused, if it was one
    Reason reason = Reason::request;
    ByteView text;

    static void fields(auto& m, auto visit) { in_order(visit, m.nonce, m.reason, m.text); }
};

/// Makes the refusal of a stranger's hello, ping or fetch, unless it would be larger than the
/// request. Only the refusal of a hello has room for `text`.
std::optional<Bytes> rebuff(const Message& message, Refusal::Reason reason,
                            std::string_view text = "");
/// Whether this is the refusal of a wrong key.
bool is_about_the_key(const Message& message);
/// What to tell the user whose world speaks version `theirs`.
std::string version_mismatch(std::uint8_t theirs);

/// Asks for `count` chunks of a blob. Asking for later ones acknowledges the earlier.
struct Fetch {
    static constexpr Kind kind = Kind::fetch;

    std::uint32_t blob = 0;
    std::uint32_t first = 0;
    std::uint16_t count = 0;

    static void fields(auto& m, auto visit) { in_order(visit, m.blob, m.first, m.count); }
};

struct Chunk {
    static constexpr Kind kind = Kind::chunk;
    static constexpr std::size_t capacity = 1'152;

    std::uint32_t blob = 0;
    std::uint32_t number = 0;
    ByteView bytes;

    static void fields(auto& m, auto visit) { in_order(visit, m.blob, m.number, m.bytes); }
};

/// A briefed client is ready, and asks whether the world is still there.
struct Ping {
    static constexpr Kind kind = Kind::ping;
    static constexpr std::size_t padded_bytes = 64;
    static constexpr std::uint8_t wants_detail = 1;
    static constexpr std::uint8_t names_a_region = 2;

    std::uint8_t flags = 0;
    // What a viewer is looking at.
    float west_m = 0;
    float south_m = 0;
    float east_m = 0;
    float north_m = 0;
    AnimalId animal = no_animal;

    static void fields(auto& m, auto visit) {
        in_order(visit, m.flags, m.west_m, m.south_m, m.east_m, m.north_m, m.animal);
    }
};

/// The answer to a ping or a command. All but the first field are for viewers.
struct Status {
    static constexpr Kind kind = Kind::status;
    static constexpr std::uint8_t controllable = 1;
    static constexpr std::uint8_t paused = 2;

    /// Something to fetch. Number 0 is nothing.
    struct Blob {
        std::uint32_t number = 0;
        std::uint32_t bytes = 0;
    };

    std::uint32_t animals = 0;  ///< that this daemon runs
    Blob snapshot;
    Blob detail;
    std::uint32_t commands = 0;  ///< how many of this viewer's have been taken
    float speed = 0;
    std::uint8_t flags = 0;
    ByteView notice;

    static void fields(auto& m, auto visit) {
        in_order(visit, m.animals, m.snapshot.number, m.snapshot.bytes, m.detail.number,
                 m.detail.bytes, m.commands, m.speed, m.flags, m.notice);
    }
};

/// A viewer's intervention. It is sent again until a status counts it.
struct Command {
    static constexpr Kind kind = Kind::command;

    std::uint32_t number = 0;  ///< from 1
    ByteView input;

    static void fields(auto& m, auto visit) { in_order(visit, m.number, m.input); }
};

/// Gives a daemon a batch of animals. Columns: ids, choices, then the brain's state rows.
struct Handover {
    static constexpr Kind kind = Kind::handover;
    static constexpr std::size_t fixed_bytes = header_bytes + 8;
    static constexpr std::uint16_t uploaded_brain = 0xFFFF;

    std::uint32_t batch = 0;
    std::uint16_t count = 0;
    std::uint16_t brain = 0;  ///< its place in the briefing
    ByteView columns;

    static void fields(auto& m, auto visit) {
        in_order(visit, m.batch, m.count, m.brain, m.columns);
    }
};

/// Columns: one for each of the brain's sensors. An outside brain first gets the number of its
/// animals, and these ones' ids.
struct Percepts {
    static constexpr Kind kind = Kind::percepts;
    static constexpr std::uint16_t after_handover = 1;
    static constexpr std::uint16_t emotions_off = 2;

    std::uint32_t batch = 0;
    std::uint16_t count = 0;
    std::uint16_t flags = 0;
    ByteView columns;

    static void fields(auto& m, auto visit) {
        in_order(visit, m.batch, m.count, m.flags, m.columns);
    }
};

/// Columns: choices, then the brain's state rows. From an outside brain: actions, headings, speeds,
/// then its emotions.
struct Intents {
    static constexpr Kind kind = Kind::intents;
    /// No columns yet: the percepts have come, and the brain waits for the tick's other batches.
    static constexpr std::uint16_t receipt = 1;

    std::uint32_t batch = 0;
    std::uint16_t count = 0;
    std::uint16_t flags = 0;
    ByteView columns;

    static void fields(auto& m, auto visit) {
        in_order(visit, m.batch, m.count, m.flags, m.columns);
    }
};

/// An outside brain cannot go on, which ends the run.
struct Failure {
    static constexpr Kind kind = Kind::failure;

    AnimalId animal = no_animal;
    Tick tick = 0;
    ByteView text;

    static void fields(auto& m, auto visit) { in_order(visit, m.animal, m.tick, m.text); }
};

/// From the world: the run is complete. From a client: it is leaving.
struct Goodbye {
    static constexpr Kind kind = Kind::goodbye;

    static void fields(auto& /*message*/, auto /*visit*/) {}
};

}  // namespace skittish::net
