// skittish-map reads and writes maps for server/map_program.hpp. Its answer, or else the message
// for a fault in a map, goes to standard output.
#include <iostream>
#include <sstream>

#include "common/error.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "maps/maps.hpp"

namespace skittish::maps {
namespace {

std::string standard_input() {
    std::ostringstream bytes;
    bytes << std::cin.rdbuf();
    return bytes.str();
}

std::string perform(const std::vector<std::string>& words) {
    const std::string task = words.empty() ? "" : words[0];
    if (task == "cut") return encode(cut_map(decode_cut_request(standard_input())));
    if (task == "draft" && words.size() > 3)
        return draft_scenario(std::span(words).subspan(3), words[1], words[2]);
    if (task == "points" && words.size() == 3) {
        write_points(words[1], words[2]);
    } else if (task == "grazing" && words.size() == 4) {
        write_grazing(decode_cut(standard_input()).raster.value_or(Raster()),
                      {parse_number(words[1]).value_or(0), parse_number(words[2]).value_or(0)},
                      words[3]);
    } else {
        throw InputError("skittish-map is started by skittish, when a scenario names a map\n");
    }
    return "";
}

}  // namespace
}  // namespace skittish::maps

int main(int count, char** words) {
    using namespace skittish;
    return guarded_main([&] {
        try {
            maps::start_offline();
            std::cout << maps::perform({words + 1, words + count});
            return exit_done;
        } catch (const InputError& error) {
            std::cout << error.what();
            return exit_bad_input;
        }
    });
}
