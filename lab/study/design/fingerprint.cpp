#include "lab/study/design/fingerprint.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <filesystem>
#include <fstream>
#include <set>

namespace skittish::study {
namespace {

class Digest {
  public:
    Digest() {
        if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
        crypto_generichash_init(&state_, nullptr, 0, size);
    }

    template <class... Fields>
    Digest& add(const Fields&... fields) {
        (add_text(fmt::format("{}", fields)), ...);
        return *this;
    }

    std::string hex() {
        std::array<unsigned char, size> bytes{};
        crypto_generichash_final(&state_, bytes.data(), bytes.size());
        std::array<char, 2 * size + 1> digits{};
        return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
    }

  private:
    static constexpr std::size_t size = 16;

    void add_text(std::string_view text) {
        Bytes field;
        ByteWriter(field).put_text(text);
        crypto_generichash_update(&state_, reinterpret_cast<const unsigned char*>(field.data()),
                                  field.size());
    }

    crypto_generichash_state state_{};
};

std::string digest_of_video(const Condition& condition) {
    std::error_code absent;
    std::ifstream in;
    if (std::filesystem::is_regular_file(condition.video, absent))
        in.open(condition.video, std::ios::binary);
    if (!in.is_open())
        throw InputError(condition.where, "expected a readable video at " + condition.video);
    Digest digest;
    std::string block(std::size_t{1} << 16U, '\0');
    while (in.read(block.data(), std::ssize(block)) || in.gcount() > 0)
        digest.add(std::string_view(block.data(), static_cast<std::size_t>(in.gcount())));
    return digest.hex();
}

}  // namespace

std::string digest_of(const Condition& condition, std::int64_t model) {
    if (!condition.scenario) return digest_of_video(condition);
    Digest digest;
    digest.add(model, condition.camera.from_s, condition.camera.until_s.value_or(-1));
    for (const std::string& option : condition.camera.options) digest.add(option);
    const Recipe& recipe = condition.scenario->recipe;
    for (const auto& [path, value] : recipe.overrides) digest.add(path, value);
    // Without their paths, which depend on the folder that the command is given in.
    std::multiset<std::string> files;
    for (const auto& [key, bytes] : recipe.files) files.insert(Digest().add(bytes).hex());
    for (const std::string& file : files) digest.add(file);
    return digest.hex();
}

Fingerprint wording_of(const Study& study) {
    Digest conditions;
    conditions.add(kind_names.at(index(study.kind)));
    for (const Condition& condition : study.conditions) conditions.add(condition.name);
    Digest questions;
    for (const std::vector<Question>* list : {&study.questions, &study.closing}) {
        questions.add(list->size());
        for (const Question& one : *list)
            questions.add(index(one.form), one.name, one.text, one.from, one.to, one.low, one.high);
    }
    return {{"the title or introduction", Digest().add(study.title, study.about).hex()},
            {"the list of conditions", conditions.hex()},
            {"a question or its scale", questions.hex()}};
}

Fingerprint fingerprint_of(const Study& study, std::int64_t model) {
    Fingerprint parts = wording_of(study);
    for (const Condition& condition : study.conditions)
        parts[fmt::format("what \"{}\" shows", condition.name)] = digest_of(condition, model);
    if (study.kind == Kind::moods)
        parts["the first presets"] = Digest().add(flight::to_xml(study.presets, "")).hex();
    return parts;
}

}  // namespace skittish::study
