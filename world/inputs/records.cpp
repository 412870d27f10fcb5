#include "world/inputs/records.hpp"

#include <fmt/core.h>

#include "brain/files/format.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"
#include "world/scenario/settings.hpp"

namespace skittish {
namespace {

struct RecordWriter {
    Tick tick;

    [[nodiscard]] Input make(std::string_view kind, input::Animals animals,
                             std::string text = {}) const {
        return {tick, std::string(kind), std::move(animals), std::move(text)};
    }

    Input operator()(const input::Set& set) const {
        return make(Input::set, {}, set.path + '=' + set.value);
    }
    Input operator()(const input::Place& place) const {
        return make(Input::place, {},
                    fmt::format("{} {} {}", place.where.x, place.where.y, place.species));
    }
    Input operator()(const input::Drag& drag) const {
        return make(Input::drag, drag.animals, fmt::format("{} {}", drag.where.x, drag.where.y));
    }
    Input operator()(const input::Release& release) const {
        return make(Input::release, release.animals);
    }
    Input operator()(const input::Remove& remove) const {
        return make(Input::remove, remove.animals);
    }
    Input operator()(const input::StartDeed& start) const {
        return make(Input::deed, start.animals, std::string(deed_names.at(index(start.deed))));
    }
    Input operator()(const input::GiveBrain& give) const {
        return make(Input::brain, give.animals, give.program ? brain::to_xml(*give.program) : "");
    }
    Input operator()(const input::HandOutside& hand) const {
        return make(Input::outside, hand.animals);
    }
    Input operator()(const input::Late& late) const { return make(Input::late, late.animals); }

    Input operator()(const input::Intents& intents) const {
        Input record = make(Input::intents, {});
        Bytes columns;
        ByteWriter out(columns);
        for (const input::Intent& intent : intents.all) record.animals.push_back(intent.id);
        for (const input::Intent& intent : intents.all) out.put(intent.action);
        for (const input::Intent& intent : intents.all) out.put(intent.course.x);
        for (const input::Intent& intent : intents.all) out.put(intent.course.y);
        for (std::size_t i = 0; !intents.all.empty() && i < intents.all.front().emotions.size();
             ++i) {
            for (const input::Intent& intent : intents.all) out.put(intent.emotions[i]);
        }
        record.text = text_of(columns);
        return record;
    }

    Input operator()(const auto& /*other*/) const {
        throw std::logic_error("a recording cannot keep this input");
    }
};

/// Reads the point that `text` starts with, and leaves the rest.
Vec2 take_point(std::string_view& text) {
    const auto take = [&text] {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        const auto value = parse_number(word);
        if (!value || std::abs(*value) > limits::reach_m) {
            throw InputError(
                fmt::format("expected a place within {} m of the centre", limits::reach_m));
        }
        return static_cast<float>(*value);
    };
    return {take(), take()};
}

input::Intents intents_in(const Input& record, std::size_t emotions) {
    if (record.text.size() != record.animals.size() * (1 + sizeof(float) * (2 + emotions)))
        throw InputError(fmt::format("the intents of tick {} have the wrong length", record.tick));
    std::vector<input::Intent> intents(record.animals.size());
    ByteReader in(bytes_of(record.text));
    for (std::size_t i = 0; i < intents.size(); ++i) intents[i].id = record.animals[i];
    for (input::Intent& intent : intents) intent.action = in.get<Action>();
    for (input::Intent& intent : intents) intent.course.x = in.get<float>();
    for (input::Intent& intent : intents) intent.course.y = in.get<float>();
    for (std::size_t emotion = 0; emotion < emotions; ++emotion) {
        for (input::Intent& intent : intents) intent.emotions.push_back(in.get<float>());
    }
    return {std::move(intents)};
}

Deed deed_called(std::string_view name) {
    const auto which = index_of(keepers_deed_names, name);
    if (!which) throw InputError("no such deed: " + expected_one_of(name, keepers_deed_names));
    return keepers_deeds.at(*which);
}

}  // namespace

Input record_of(const input::Any& input, Tick tick) {
    return std::visit(RecordWriter{tick}, input);
}

std::optional<input::Any> input_in(const Input& record, std::size_t emotions) {
    const std::string& kind = record.kind;
    std::string_view text = record.text;
    if (record.is_of_the_clock()) return std::nullopt;
    if (kind == Input::late) return input::Late{record.animals};
    if (kind == Input::intents) return intents_in(record, emotions);
    if (kind == Input::outside) return input::HandOutside{record.animals};
    if (kind == Input::release) return input::Release{record.animals};
    if (kind == Input::remove) return input::Remove{record.animals};
    if (kind == Input::drag) return input::Drag{record.animals, take_point(text)};
    if (kind == Input::deed) return input::StartDeed{record.animals, deed_called(text)};
    if (kind == Input::place) {
        const Vec2 where = take_point(text);
        return input::Place{std::string(text), where};
    }
    if (kind == Input::set) {
        const std::size_t equals = std::min(text.find('='), text.size());
        return input::Set{std::string(text.substr(0, equals)),
                          std::string(text.substr(std::min(equals + 1, text.size())))};
    }
    if (kind != Input::brain)
        throw InputError(
            fmt::format("\"{}\" is no kind of input that this version knows", excerpt(kind)));
    input::GiveBrain give{record.animals};
    if (!text.empty()) give.program = brain::from_xml(text, "an uploaded brain", sense_names());
    return give;
}

}  // namespace skittish
