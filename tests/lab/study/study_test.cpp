#include <gmock/gmock.h>

#include <set>

#include "lab/study/commands.hpp"
#include "lab/study/design/fingerprint.hpp"
#include "lab/study/design/order.hpp"
#include "lab/study/report/analysis.hpp"
#include "lab/study/serve/throttle.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

using namespace study;
using testing::HasSubstr;

TEST(LatinSquare, BalancesPlacesAndWhatComesBefore) {
    for (std::size_t n = 1; n <= 12; ++n) {
        const std::size_t rows = order_count(n);
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> places;
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> neighbours;
        for (std::uint32_t participant = 8; participant < 8 + rows; ++participant) {
            std::set<std::size_t> seen;
            for (std::size_t step = 0; step < n; ++step) {
                const std::size_t condition = condition_at(participant, step, n);
                seen.insert(condition);
                ++places[{step, condition}];
                if (step > 0) ++neighbours[{condition_at(participant, step - 1, n), condition}];
            }
            EXPECT_EQ(seen.size(), n);
        }
        const auto evenly = testing::Each(testing::Pair(testing::_, rows / n));
        EXPECT_THAT(places, testing::AllOf(testing::SizeIs(n * n), evenly));
        EXPECT_THAT(neighbours, testing::AllOf(testing::SizeIs(n * (n - 1)), evenly));
    }
}

TEST(StudyFile, EveryShippedOneLoadsWithoutWarnings) {
    ASSERT_THAT(shipped_names("studies"), testing::Contains("herd-emotion"));
    for (const std::string& name : shipped_names("studies")) {
        Warnings warnings;
        const Study shipped = load_study(name, warnings);
        EXPECT_THAT(check(shipped), testing::StartsWith("a study of"));
        EXPECT_THAT(warnings.lines(), testing::IsEmpty());
        std::set<std::string> looks;
        for (const Condition& condition : shipped.conditions) looks.insert(digest_of(condition));
        EXPECT_EQ(looks.size(), shipped.conditions.size()) << name;
    }
}

TEST(StudyFile, AMistakeIsNamedWithItsLine) {
    const Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"(<condition name="A"/>)", "each name once"},
        {R"(<condition name="B" scenario="medow"/>)", "did you mean meadow?"},
        {R"(<set path="rules.emotoin" value="off"/>)", "did you mean emotion?"},
        {R"(<set path="wether.hour" value="3"/>)", "did you mean weather?"},
        {R"(<set path="herd.count" value="many"/>)", "whole number"},
        {R"(<camera until="101"/>)", "from 0 to 100"},
        {R"(<condition name="B"><camera from="9" until="9"/></condition>)", "after its from"},
        {R"(<camera zoom="2"/>)", "no attribute zoom"},
        {R"(<condition name="B" video="b.mp4"><camera/></condition>)", "beside a video"},
        {R"(<question name="q" text="Again?"/>)", "no other question"},
        {R"(<question/>)", "text"},
        {R"(<scale from="5" to="5"/>)", "2 to 21 points"},
        {R"(<scale to="7.5"/>)", "whole number"},
        {R"(<compare first="A" second="A"/>)", "two different names"},
        {R"(<compare first="A" second="Z"/>)", "xpected A"},
        {R"(<shape name="star"/>)", "cannot hold <shape>"},
    };
    for (const auto& [mistake, cause] : cases) {
        const std::string path = scratch.write(
            "s.xml",
            R"(<study scenario="meadow"><condition name="A"/><question name="q" text="?"/>)"
            "\n" +
                mistake + "\n</study>");
        Warnings warnings;
        const std::string error = input_error_of([&] { load_study(path, warnings); });
        EXPECT_THAT(error, testing::AllOf(testing::StartsWith(path + ":2:"), HasSubstr(cause)));
    }
}

TEST(Fingerprint, FollowsTheScenarioButNotItsFolder) {
    const Scratch scratch;
    const auto in = [&](const std::string& folder, const std::string& scenario,
                        const std::string& extra) {
        scratch.write(folder + "/herd.xml", scenario);
        Warnings warnings;
        return fingerprint_of(load_study(
            scratch.write(
                folder + "/s.xml",
                R"(<study scenario="herd.xml"><question text="?"/><condition name="A"/>)" + extra +
                    "</study>"),
            warnings));
    };
    const std::string herd = "<scenario><herd/></scenario>";
    const Fingerprint first = in("a", herd, "");
    EXPECT_EQ(in("b", herd, ""), first);
    EXPECT_NE(in("a", R"(<scenario><herd count="3"/></scenario>)", ""), first);
    EXPECT_NE(in("a", herd, R"(<set path="scenario.seed" value="2"/>)"), first);
    EXPECT_NE(in("a", herd, R"(<camera pitch="40"/>)"), first);
}

TEST(ShapeNames, MatchAsWholeWordsInAnyCase) {
    const Condition star{.name = "star", .exact = {"pentagram", "*"}, .reasonable = {"sea star"}};
    for (const char* const answer : {"star", "A STAR!", "“Stars”", "five-pointed star", " * "})
        EXPECT_EQ(match_of(star, answer), Match::exact) << answer;
    for (const char* const answer : {"start", "mustard", "sheep", "?", "sea"})
        EXPECT_EQ(match_of(star, answer), Match::none) << answer;

    const Condition moon{.name = "moon", .reasonable = {"letter C", "banana"}};
    EXPECT_EQ(match_of(moon, "the Letter  'c'"), Match::reasonable);
    EXPECT_EQ(match_of(moon, "letter cap"), Match::none);
    EXPECT_EQ(match_of(moon, "banana or moon"), Match::exact);
}

TEST(ShapeNames, MatchInAnyScriptWhateverThePunctuation) {
    const auto matches = [](const std::string& name, const std::string& answer) {
        return match_of({.name = "unsaid", .exact = {name}}, answer) == Match::exact;
    };
    using Cases = std::vector<std::pair<std::string, std::string>>;
    for (const auto& [name, answer] : Cases{{"étoile", "Étoile"},      {"étoile", "l’E\u0301TOILE"},
                                            {"cœur", "CŒUR"},          {"луна", "Луна"},
                                            {"star", "«star»"},        {"star", "star⭐"},
                                            {"star", "⭐\uFE0Fstar™"}, {"star", "ＳＴＡＲ！"},
                                            {"star", "st\u00ADar"},    {"estrella", "¿Estrellas?"},
                                            {"straße", "STRASSE"},     {"ήλιος", "ΗΛΙΟΣ"},
                                            {"yıldız", "YILDIZ"},      {"iğne", "İĞNE"},
                                            {"T-shirt", "a tshirt"},   {"starfish", "star-fish"},
                                            {"星", "一个星形。"},      {"ハート", "ﾊｰﾄの形"},
                                            {"별", "별이에요"},        {"ดาว", "รูปดาวห้าแฉก"},
                                            {"तारा", "तारा।"},         {"نجمة", "نجمة؟"},
                                            {"❤", "❤\uFE0F"}}) {
        EXPECT_TRUE(matches(name, answer)) << name << " in " << answer;
    }
    for (const auto& [name, answer] : Cases{{"año", "ano"},
                                            {"луна", "Лунатик"},
                                            {"toile", "Étoile"},
                                            {"तार", "तारा"},
                                            {"ハート", "バート"},
                                            {"+", "⭐"},
                                            {"+", "star + moon"},
                                            {"star", "st\xFF"}}) {
        EXPECT_FALSE(matches(name, answer)) << name << " in " << answer;
    }
}

TEST(Throttle, GivesEachAddressItsBurstAndThenItsRate) {
    Throttle throttle({10, 2});
    const auto admitted = [&](const std::string& address, double now_s) {
        int count = 0;
        while (throttle.admit(address, now_s)) ++count;
        return count;
    };
    EXPECT_EQ(admitted("a", 100), 10);
    EXPECT_EQ(admitted("b", 100), 10);
    EXPECT_EQ(admitted("a", 102), 4);
    EXPECT_EQ(admitted("a", 3600), 10);
}

TEST(Throttle, RemembersOnlySoManyAddresses) {
    Throttle throttle({10, 2});
    for (std::size_t i = 0; i < Throttle::most_addresses; ++i)
        ASSERT_TRUE(throttle.admit(std::to_string(i), 5));
    EXPECT_FALSE(throttle.admit("new", 5));
    EXPECT_TRUE(throttle.admit("7", 5));
    EXPECT_TRUE(throttle.admit("new", 6));
}

}  // namespace
}  // namespace skittish::test
