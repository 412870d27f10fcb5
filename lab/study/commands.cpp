#include "lab/study/commands.hpp"

#include <dirent.h>
#include <fmt/core.h>
#include <sys/file.h>

#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "lab/study/clips.hpp"
#include "lab/study/report/report.hpp"
#include "lab/study/serve/secret.hpp"
#include "lab/study/serve/site.hpp"

namespace skittish::study {
namespace {

namespace fs = std::filesystem;

/// Makes the folder, and keeps any other server from it for as long as the result lives.
std::shared_ptr<DIR> claim(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    DIR* const opened = error ? nullptr : opendir(folder.c_str());
    if (!opened) {
        throw InputError({folder}, "expected a folder for the answers: " +
                                       (error ? error.message() : "it cannot be read"));
    }
    std::shared_ptr<DIR> lock(opened, closedir);
    if (flock(dirfd(opened), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw InputError({folder}, "a study is being served from this folder already");
    return lock;
}

std::string invitation(const net::Endpoint& address, const std::string& secret) {
    const net::Endpoint local = reached_locally(address);
    const std::string start = "open http://" + to_string(local) + "/";
    if (secret.empty()) return start + " to take part on this host (--listen admits others)";
    return start + secret + "/ to take part. Only this whole link admits anyone" +
           (local == address ? "" : ", and from another host it needs this host's name or address");
}

}  // namespace

std::string check(const Study& study) {
    fingerprint_of(study);  // which reads the videos
    const std::size_t count = study.conditions.size();
    const std::string_view things = kind_names.at(index(study.kind));
    return fmt::format("a study of {} {}", count,
                       things.substr(0, things.size() - (count == 1 ? 1 : 0)));
}

void serve(const Study& study, const fs::path& folder, const std::string& listen) {
    // What can fail at once comes before the filming.
    HttpServer server(net::resolve(listen));
    const auto lock = claim(folder);
    Store store = Store::to_collect(folder, study);
    const net::Endpoint address = server.address();
    const std::string secret = is_loopback(address) ? "" : link_secret(folder);
    catch_interrupts();
    Site site(study, store, prepare_clips(study, folder / "clips"), secret);

    log::info(fmt::format("answers go to {} (participants so far: {})",
                          (folder / Store::file_name).string(), store.participant_count()));
    log::info("listening on " + to_string(address));
    log::info(invitation(address, secret) + "; Ctrl-C stops the study");
    server.run([&](const Request& request) { return site.respond(request, wall_time_s()); },
               [] { return !interrupted(); });
    log::info("stopped. The same command carries on, and --report writes the results");
}

void report(const Study& study, const fs::path& folder) {
    const Store store = Store::to_read(folder, study);
    const Results results{&study, store.participant_count(), store.finishers(study.steps()),
                          store.sheets()};
    const auto write = [&](std::string_view name, std::string_view text) {
        OutputFile file(folder / name);
        file.write(text);
        file.finish();
        log::info("wrote " + (folder / name).string());
    };
    write("answers.csv", answers_csv(results));
    write("statistics.csv", statistics_csv(results));
    if (study.kind == Kind::moods) {
        const std::map<std::int64_t, Results> parts = results.by_model();
        for (const auto& [model, part] : parts) {
            const bool newest = model == parts.rbegin()->first;
            write(newest ? "presets.xml" : fmt::format("presets-model-{}.xml", model),
                  presets_xml(part));
        }
    }
    write("report.html", report_html(results));
}

}  // namespace skittish::study
