#include "lab/chart.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>
#include <sstream>

#include "lab/text/labels.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::ElementsAre;

/// A chart with each name under its axis and in its key.
lab::Chart chart_naming(const std::vector<std::string>& names) {
    lab::Chart chart{.tight = true, .categories = names};
    for (const std::string& name : names)
        chart.lines.push_back({name, {{0, 0}, {static_cast<double>(names.size() - 1), 1}}});
    return chart;
}

/// What an SVG says, as libxml2 reads it. It says nothing unless it is well formed.
std::multiset<std::string> texts_in(const std::string& svg) {
    const ToolResult result =
        run_tool({"xmllint", "--nonet", "--xpath", "//*[local-name()='text']//text()", "-"}, svg);
    EXPECT_EQ(result.end, ToolResult::End::succeeded) << result.last_error;
    std::multiset<std::string> texts;
    std::istringstream lines(result.out);
    for (std::string line; std::getline(lines, line);) {
        for (const auto& [entity, letter] :
             {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}}) {
            for (std::size_t at = 0; (at = line.find(entity, at)) != std::string::npos; ++at)
                line.replace(at, std::string_view(entity).size(), letter);
        }
        texts.insert(line);
    }
    return texts;
}

std::multiset<std::string> texts_drawn(const lab::Chart& chart) {
    return texts_in(lab::draw_apart({chart}, ".svg", 460, 600).at(0));
}

TEST(ChartNames, StayTextInEveryPlace) {
    const std::vector<std::string> names{"'Rigid' herd", "a''b",          "]]>",      "&#x1; &amp;",
                                         "\\U+0041 \\n", "\"a\" `id` @b", "100%d #1", "x_1^2 {/a}",
                                         "ends in \\",   "é 星 ⭐"};
    std::vector<lab::Chart> charts;
    for (const std::string& name : names) {
        lab::Chart& chart = charts.emplace_back(chart_naming(names));
        chart.title = chart.x_label = chart.y_label = name;
    }
    const std::vector<std::string> pictures = lab::draw_apart(charts, ".svg", 460, 600);
    for (std::size_t i = 0; i < names.size(); ++i)
        EXPECT_EQ(texts_in(pictures.at(i)).count(names[i]), 5U) << names[i];

    const Scratch scratch;
    for (const std::string name : {"a.png", "a.pdf", "a.svg"})
        EXPECT_NO_THROW(lab::draw({charts.front()}, scratch.path(name)));
    EXPECT_EQ(texts_in(scratch.read("a.svg")).count("]]>"), 2U);
}

TEST(ChartNames, StayTextWhateverMarksTheyHold) {
    const std::vector<std::string> parts{"'", "\"",  "\\", "`",  "@",  "#",  "%", "$",
                                         "&", "&#x", ";",  "<",  "]]", ">",  "{", "}",
                                         "_", "^",   "~",  "U+", "0",  "41", "n", "é"};
    std::mt19937 random(1);  // NOLINT(cert-msc*): the same cases each time
    for (int round = 0; round < 5; ++round) {
        std::set<std::string> names;
        while (names.size() < 14) {
            std::string name;
            for (int i = 0; i < 7; ++i) name += parts[random() % parts.size()];
            names.insert(name);
        }
        const auto texts = texts_drawn(chart_naming({names.begin(), names.end()}));
        for (const std::string& name : names) EXPECT_EQ(texts.count(name), 2U) << name;
    }
}

TEST(ChartNames, ThatXmlCannotHoldLeaveThePictureValid) {
    const auto texts = texts_drawn(chart_naming({"K\xF6ln.csv", "a\x01z\uFFFFz\nz"}));
    EXPECT_EQ(texts.count("K\uFFFDln.csv"), 2U);
    EXPECT_EQ(texts.count("a z z z"), 2U);
}

TEST(ChartNames, ThatAreLongKeepWhatTellsThemApart) {
    const auto texts = texts_drawn(chart_naming(
        {"Flocking and escape, with scent", "Flocking and escape, with no scent at all", "Calm"}));
    EXPECT_EQ(texts.count("Flocking…with scent"), 1U);
    EXPECT_EQ(texts.count("Flocking…no scent at all"), 1U);
}

TEST(Labels, FitAndDifferForAnyNamesThatDiffer) {
    const std::vector<std::string> parts{
        "a long shared part ", "星星星星星星", "e\u0301", "1", "2", "/"};
    std::mt19937 random(2);  // NOLINT(cert-msc*): the same cases each time
    for (int round = 0; round < 500; ++round) {
        std::set<std::string> names;
        for (int name = 0; name < 2 + round % 12; ++name) {
            std::string text;
            for (std::size_t i = 0, length = 1 + random() % 9; i < length; ++i)
                text += parts[random() % parts.size()];
            names.insert(text);
        }
        const std::size_t width = 16 + round % 30;
        const auto labels = lab::distinct_labels({names.begin(), names.end()}, width);
        ASSERT_EQ(std::set(labels.begin(), labels.end()).size(), names.size());
        for (const std::string& label : labels) ASSERT_LE(lab::label_width(label), width) << label;
    }
    EXPECT_THAT(lab::distinct_labels({"sheep", "", "", "wolf"}, 16),
                ElementsAre("sheep", "", "", "wolf"));
}

TEST(Labels, WrapAtSpacesWhereThereAreAny) {
    EXPECT_EQ(lab::wrapped_label("one two three", 7), "one two\nthree");
    EXPECT_EQ(lab::wrapped_label("星星星星星", 7), "星星星\n星星");
}

}  // namespace
}  // namespace skittish::test
