// skittish: the command line.
#include <algorithm>

#include "cli/commands.hpp"
#include "common/os/child_process.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "server/run/run_window.hpp"

namespace skittish::cli {
namespace {

/// These are programs of their own, and are here only to be listed.
std::vector<Command> sibling_commands() {
    return {{.name = "brain", .summary = "Run animals' brains for a world"},
            {.name = "view", .summary = "Watch a world or a recording"}};
}

#ifdef SKITTISH_DEMO_ONLY
std::vector<Command> commands_for(const std::string& first_word) {
    std::vector<Command> commands = run_commands();
    std::ranges::copy(sibling_commands(), std::back_inserter(commands));
    if (first_word == "--version" || std::ranges::count(commands, first_word, &Command::name) > 0)
        return commands;
    const std::string advice =
        "scripts/demo has built only the commands that run a world and watch it. For the others, "
        "run scripts/build";
    if (!first_word.empty() && !first_word.starts_with('-')) throw std::runtime_error(advice);
    log::warn(advice);
    return commands;
}
#else
std::vector<Command> commands_for(const std::string& /*first_word*/) {
    std::vector<Command> all;
    for (const std::vector<Command>& some : {
             run_commands(),
             sibling_commands(),
             {plot_command(), export_command()},
             track_commands(),
             experiment_commands(),
             calibration_commands(),
             {{.name = "study", .summary = "Ask people what they see in a herd"},
              list_command(),
              new_command(),
              check_command(),
              bench_command()},
         })
        all.insert(all.end(), some.begin(), some.end());
    return all;
}
#endif

}  // namespace
}  // namespace skittish::cli

int main(int argc, char** argv) {
    using namespace skittish;
    return guarded_main([&] {
        std::vector<std::string> words(argv, argv + argc);
        if (words.size() > 1 && words[1] == "help") {
            words.erase(words.begin() + 1);
            words.emplace_back("--help");
        }
        if (words.size() > 1 &&
            (words[1] == "brain" || words[1] == "view" || words[1] == "study")) {
            words[1] =
                words[1] == "view" ? viewer_program() : sibling_program("skittish-" + words[1]);
            replace_process({words.begin() + 1, words.end()});
        }
        return cli::dispatch(cli::commands_for(words.size() > 1 ? words[1] : ""), words);
    });
}
