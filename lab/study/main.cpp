// skittish-study: the command line of studies.
#include <fmt/core.h>

#include <set>

#include "common/os/command_line.hpp"
#include "common/os/log.hpp"
#include "lab/study/commands.hpp"

namespace skittish::study {
namespace {

int run(int argc, char** argv) {
    std::string file;
    std::string folder;
    std::string listen = "127.0.0.1:7480";
    bool to_report = false;
    bool to_check = false;
    CLI::App app("Serves a study of what people see in a herd, or reports on its answers.",
                 "skittish study");
    app.footer("Example: skittish study herd-emotion, and later the same with --report");
    app.add_option("study", file, "A study's XML file, or the name of a shipped one")
        ->type_name("")
        ->required();
    app.add_option("--out", folder, "The folder for its clips, answers and report (NAME-study)")
        ->type_name("DIR");
    app.add_option("--listen", listen, "Where to serve it (" + listen + ")")
        ->type_name("HOST:PORT");
    app.add_flag("--report", to_report, "Write report.html and the CSV files, and serve nothing");
    app.add_flag("--check", to_check, "Check the file, and serve nothing")->excludes("--report");
    if (const auto status = parse_command_line(app, argc, argv)) return *status;

    Warnings warnings;
    const Study study = load_study(file, warnings);
    // Conditions share a scenario, and so its warnings.
    for (const std::string& line : std::set(warnings.lines().begin(), warnings.lines().end()))
        log::warn(line);
    if (folder.empty()) folder = std::filesystem::path(file).stem().string() + "-study";
    if (to_check) {
        fmt::print("{} is {}\n", file, check(study));
    } else if (to_report) {
        report(study, folder);
    } else {
        serve(study, folder, listen);
    }
    return exit_done;
}

}  // namespace
}  // namespace skittish::study

int main(int argc, char** argv) {
    return skittish::guarded_main([&] { return skittish::study::run(argc, argv); });
}
