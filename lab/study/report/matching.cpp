#include "lab/study/report/matching.hpp"

#include <algorithm>

#include "lab/text/unicode.hpp"

namespace skittish::study {
namespace {

using lab::CharacterClass;

/// Chinese and Japanese put no space between words, and Korean none before a word's ending. Those
/// three are the wide scripts. The ranges are Thai and Lao, Myanmar, and Khmer, which put none.
bool may_be_a_word(char32_t letter) {
    return lab::columns_of(letter) == 2 || (letter >= 0x0E00 && letter <= 0x0EFF) ||
           (letter >= 0x1000 && letter <= 0x109F) || (letter >= 0x1780 && letter <= 0x17FF);
}

/// A text's letters and digits, with their case folded, and where its words part.
class Spelling {
  public:
    explicit Spelling(std::string_view text) {
        // Symbols go before folding, which would turn some into letters: ™ into "tm".
        std::u32string plain = lab::code_points(text);
        std::ranges::replace_if(
            plain, [](char32_t one) { return lab::class_of(one) == CharacterClass::other; }, U' ');
        bool in_word = false;
        bool stands_alone = false;
        for (const char32_t character : lab::case_folded(plain)) {
            const CharacterClass kind = lab::class_of(character);
            if (kind == CharacterClass::alphanumeric) {
                const bool alone = may_be_a_word(character);
                add(character, !in_word || stands_alone || alone);
                in_word = true;
                stands_alone = alone;
            } else if (kind == CharacterClass::mark && in_word) {
                add(character, false);
            } else if (kind != CharacterClass::format) {
                in_word = false;
            }
        }
        is_edge_.push_back(true);
    }

    [[nodiscard]] const std::u32string& letters() const { return letters_; }

    /// Whether one whole word, or several in a row, have just these letters.
    [[nodiscard]] bool spells(const std::u32string& wanted) const {
        for (std::size_t at = 0; (at = letters_.find(wanted, at)) != std::u32string::npos; ++at) {
            if (is_edge_[at] && is_edge_[at + wanted.size()]) return true;
        }
        return false;
    }

  private:
    void add(char32_t character, bool starts_word) {
        letters_ += character;
        is_edge_.push_back(starts_word);
    }

    std::u32string letters_;
    std::vector<bool> is_edge_;  ///< before each letter, and after the last
};

/// Folding drops the invisible mark by which a phone asks for ❤ in colour.
std::u32string symbols_in(std::string_view text) {
    std::u32string symbols = lab::case_folded(lab::code_points(text));
    std::erase(symbols, U' ');
    return symbols;
}

}  // namespace

Match match_of(const Condition& shape, std::string_view answer) {
    const Spelling said(answer);
    const auto is_said = [&](const std::string& name) {
        const std::u32string letters = Spelling(name).letters();
        if (letters.empty()) return symbols_in(answer) == symbols_in(name);  // such as "+"
        return said.spells(letters) || said.spells(letters + U"s") || said.spells(letters + U"es");
    };
    if (is_said(shape.name) || std::ranges::any_of(shape.exact, is_said)) return Match::exact;
    return std::ranges::any_of(shape.reasonable, is_said) ? Match::reasonable : Match::none;
}

}  // namespace skittish::study
