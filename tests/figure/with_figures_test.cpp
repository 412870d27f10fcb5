#include "figure/with_figures.hpp"

#include <gmock/gmock.h>

#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

TEST(WithFigures, KeepsTheModelsOfAUsersFigureAndNamesItsMistakes) {
    const Scratch scratch;
    const std::string file =
        scratch.write("field.xml", R"(<scenario><herd species="goat.xml"/></scenario>)");
    scratch.write("goat.xml", R"(<species name="goat" figure="look.xml"/>)");
    const auto load_field = [&] {
        Warnings warnings;
        return figure::with_figures(load_scenario(file, {}, warnings));
    };
    EXPECT_THAT(input_error_of(load_field), testing::ContainsRegex("goat.xml:1: .*look.xml"));

    const std::filesystem::path specimens = source_folder() / "tests/data/specimens";
    scratch.write("look.xml", read_file(specimens / "figure.xml"));
    EXPECT_THAT(input_error_of(load_field), testing::ContainsRegex("look.xml:3: .*triangle.obj"));

    const std::string model = scratch.write("triangle.obj", read_file(specimens / "triangle.obj"));
    const auto scenario = load_field();
    EXPECT_EQ(scenario->recipe.files.at(model), read_file(model));
    EXPECT_EQ(load_scenario(scenario->recipe)->recipe, scenario->recipe);
}

}  // namespace
}  // namespace skittish::test
