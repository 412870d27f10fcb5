#include "lab/sweep/results.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>
#include <set>
#include <system_error>

#include "common/model_version.hpp"
#include "common/recording/compress.hpp"
#include "common/text.hpp"
#include "common/version.hpp"
#include "common/xml/encoding.hpp"

namespace skittish::lab {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t results_application_id = 0x536B5377;  // "SkSw"
constexpr std::int64_t results_version = 2;
constexpr std::string_view results_file = "results.sqlite";

constexpr const char* results_schema = R"sql(
CREATE TABLE experiment (written_by TEXT NOT NULL, model_version INTEGER NOT NULL,
                         scenario TEXT NOT NULL, method TEXT NOT NULL,
                         first_seed INTEGER NOT NULL, seeds INTEGER NOT NULL);
CREATE TABLE files (name TEXT NOT NULL, data BLOB NOT NULL, model_version INTEGER NOT NULL);
CREATE TABLE combinations (id INTEGER PRIMARY KEY, label TEXT NOT NULL, settings TEXT NOT NULL,
                           loads INTEGER NOT NULL, UNIQUE (label, settings));
CREATE TABLE runs (combination INTEGER NOT NULL, seed INTEGER NOT NULL, failure TEXT NOT NULL,
                   hash TEXT NOT NULL, portrait BLOB NOT NULL, model_version INTEGER NOT NULL,
                   PRIMARY KEY (combination, seed));
CREATE TABLE measures (combination INTEGER NOT NULL, seed INTEGER NOT NULL, name TEXT NOT NULL,
                       value REAL NOT NULL, PRIMARY KEY (combination, seed, name)) WITHOUT ROWID;
)sql";

Descriptor open_or_create(const fs::path& path) {
    Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));  // NOLINT(*-vararg)
    if (file.number() < 0) {
        throw InputError({path},
                         "cannot write this file: " + std::generic_category().message(errno));
    }
    return file;
}

/// The lock is one that forked workers do not inherit, and that ends with the process.
Descriptor claim_folder(const fs::path& folder, Results::Access access) {
    std::error_code error;
    if (access == Results::Access::read && !fs::is_regular_file(folder / results_file, error))
        throw InputError({folder / results_file}, "no such file; run the sweep first");
    fs::create_directories(folder, error);
    if (error) throw InputError({folder}, "cannot make this folder: " + error.message());
    for (const std::string_view name : {"results.csv", "summary.csv", "report.html"}) {
        if (fs::exists(folder / name) && !fs::exists(folder / results_file)) {
            throw InputError({folder}, fmt::format("expected another folder: this one has a {} but "
                                                   "no {}, so it holds a different experiment",
                                                   name, results_file));
        }
    }
    Descriptor lock = open_or_create(folder / ".lock");
    if (lockf(lock.number(), F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN))
        throw InputError({folder}, "expected another folder: a sweep is running in this one");
    return lock;
}

LiveDatabase open_results(const fs::path& path, Results::Access access) {
    if (access == Results::Access::add) open_or_create(path);
    return LiveDatabase(path);
}

std::int64_t number_from(const Database& database, std::string_view sql) {
    Statement answer = database.query(sql);
    answer.next();
    return answer.integer(0);
}

/// In format 1, one model made every run. To read such a file leaves it as it is: a view, which
/// lasts only as long as the connection, stands in for each table that lacks the model's column.
void import_results_of_format_1(Database& database, Results::Access access) {
    const std::int64_t model = number_from(database, "SELECT model_version FROM experiment");
    for (const char* const table : {"runs", "files"}) {
        database.run(
            access == Results::Access::add
                ? fmt::format("ALTER TABLE {} ADD model_version INTEGER NOT NULL DEFAULT {}", table,
                              model)
                : fmt::format(
                      "CREATE TEMP VIEW {0} AS SELECT *, {1} AS model_version FROM main.{0}", table,
                      model));
    }
    if (access == Results::Access::add)
        database.run(fmt::format("PRAGMA user_version = {}", results_version));
}

/// A file goes by its own name, so that an experiment and its results can be moved together.
std::string short_name(const std::string& key) { return fs::path(key).filename(); }

std::string options_text(const Experiment& experiment) {
    const MeasureOptions& options = experiment.method.options;
    std::string text = fmt::format("kind={} threat={} step={} from={} until={} complexity={}",
                                   options.kind, options.threat, options.step_s.value_or(0),
                                   options.from_s, options.until_s, options.complexity);
    for (const Method::Viewpoint& origin : experiment.method.origins)
        text += fmt::format(" origin={},{}", origin.place.x, origin.place.y);
    return text;
}

std::string method_text(const Experiment& experiment) {
    std::string text = options_text(experiment);
    for (const MeasureDefinition& measure : experiment.measures) text += " " + measure.name;
    return text;
}

std::string settings_text(const Experiment& experiment, std::size_t cell) {
    std::string text;
    for (const Setting& setting : experiment.settings_of(cell))
        text += (text.empty() ? "" : " ") + shell_word(setting.path + "=" + setting.written);
    return text;
}

}  // namespace

Results::Results(const std::string& folder, const Experiment& experiment, Access access)
    : folder_(folder),
      experiment_(&experiment),
      lock_(claim_folder(folder_, access)),
      database_(open_results(path(results_file), access)) {
    try {
        database_.run(access == Access::add ? "BEGIN IMMEDIATE" : "BEGIN");
        require_format(access);
        require_same_experiment(access);
    } catch (const DatabaseError& error) {
        throw InputError({path(results_file)},
                         std::string("expected the results of a sweep: ") + error.what());
    }
    if (access == Access::add) {
        database_.run("DELETE FROM runs WHERE failure != ''");
        describe_experiment();
    }
    find_combinations();
    database_.run("COMMIT");
    if (access == Access::add) database_.go_live();
}

void Results::require_format(Access access) {
    if (access == Access::add &&
        number_from(database_, "SELECT count(*) FROM sqlite_schema") == 0) {
        database_.run(fmt::format("PRAGMA application_id = {}", results_application_id));
        database_.run(fmt::format("PRAGMA user_version = {}", results_version));
        database_.run_script(results_schema);
    }
    if (number_from(database_, "PRAGMA application_id") != results_application_id)
        throw DatabaseError("it is some other database");
    const std::int64_t version = number_from(database_, "PRAGMA user_version");
    if (version > results_version) throw DatabaseError("its format needs a newer Skittish");
    if (version == 1) import_results_of_format_1(database_, access);
}

void Results::require_same_experiment(Access access) const {
    const Experiment& wanted = *experiment_;
    const auto refuse = [this](const std::string& difference) {
        throw InputError({folder_},
                         "expected another folder: this one holds a different "
                         "experiment, " +
                             difference);
    };
    Statement held = database_.query(
        "SELECT model_version, scenario, method, first_seed, first_seed + seeds FROM experiment");
    if (!held.next()) return;
    if (held.text(1) != short_name(wanted.sources.scenario)) refuse("on " + excerpt(held.text(1)));
    // Another version may have other measures, so there it is enough that the options are the same.
    if (access == Access::add && held.integer(0) == model_version
            ? held.text(2) != method_text(wanted)
            : !held.text(2).starts_with(options_text(wanted) + " " + wanted.measures.front().name))
        refuse("which was measured in another way");
    if (held.integer(3) < wanted.first_seed || held.integer(4) > wanted.first_seed + wanted.seeds)
        refuse(fmt::format("with seeds {} to {}", held.integer(3), held.integer(4) - 1));

    std::set<std::pair<std::string, std::string>> cells;
    for (std::size_t cell = 0; cell < wanted.cells.size(); ++cell)
        cells.emplace(wanted.describe(cell), settings_text(wanted, cell));
    for (Statement cell = database_.query("SELECT label, settings FROM combinations WHERE loads");
         cell.next();) {
        if (!cells.contains({cell.text(0), cell.text(1)})) {
            refuse(fmt::format(R"(which includes "{}" with the settings "{}")",
                               excerpt(cell.text(0)), excerpt(cell.text(1), 200)));
        }
    }
    if (const auto name = changed_file(); name && access == Access::add)
        refuse(fmt::format("from before {} changed", excerpt(*name)));
}

std::optional<std::string> Results::changed_file() const {
    for (Statement file = database_.query("SELECT name, data, model_version FROM files");
         file.next();) {
        bool same = false;
        bool users_own = false;
        for (const auto& [key, bytes] : experiment_->sources.files) {
            if (short_name(key) != file.text(0)) continue;
            const std::string_view kept = text_of(file.blob(1));
            same = same || bytes == kept || xml::has_same_text(kept, bytes);
            users_own = users_own || !key.starts_with(shipped_prefix);
        }
        if (!same && (users_own || file.integer(2) == model_version)) return file.text(0);
    }
    return std::nullopt;
}

void Results::describe_experiment() {
    const Experiment& experiment = *experiment_;
    const auto [written_by, model] =
        number_from(database_, "SELECT EXISTS (SELECT * FROM runs)") != 0
            ? maker()
            : std::pair(std::string(product_version()), model_version);
    database_.run_script("DELETE FROM experiment; DELETE FROM combinations WHERE NOT loads");
    database_.run("INSERT INTO experiment VALUES (?, ?, ?, ?, ?, ?)", written_by, model,
                  short_name(experiment.sources.scenario), method_text(experiment),
                  experiment.first_seed, experiment.seeds);
    database_.run("DELETE FROM files WHERE model_version = ?", model_version);
    for (const auto& [key, bytes] : experiment.sources.files) {
        database_.run("INSERT INTO files VALUES (?, ?, ?)", short_name(key), bytes_of(bytes),
                      model_version);
    }
    for (std::size_t cell = 0; cell < experiment.cells.size(); ++cell) {
        database_.run("INSERT OR IGNORE INTO combinations VALUES (NULL, ?, ?, ?)",
                      experiment.describe(cell), settings_text(experiment, cell),
                      std::int64_t{experiment.cells[cell].error.empty() ? 1 : 0});
    }
}

void Results::find_combinations() {
    for (std::size_t cell = 0; cell < experiment_->cells.size(); ++cell) {
        Statement row =
            database_.query("SELECT id FROM combinations WHERE label = ? AND settings = ?",
                            experiment_->describe(cell), settings_text(*experiment_, cell));
        // Ids start at 1, so a combination that the file lacks has no runs.
        combinations_.push_back(row.next() ? row.integer(0) : 0);
    }
}

std::pair<std::string, std::int64_t> Results::maker() const {
    Statement row = database_.query("SELECT written_by, model_version FROM experiment");
    row.next();
    return {row.text(0), row.integer(1)};
}

std::vector<std::int64_t> Results::models() const {
    std::vector<std::int64_t> models;
    for (Statement row = database_.query(
             "SELECT DISTINCT model_version FROM runs WHERE failure = '' ORDER BY 1");
         row.next();)
        models.push_back(row.integer(0));
    if (models.empty()) models.push_back(maker().second);
    return models;
}

bool Results::has(std::size_t cell, std::uint32_t seed) const {
    Statement run = database_.query(
        "SELECT length(portrait), model_version FROM runs WHERE combination = ? AND seed = ?",
        combinations_[cell], seed);
    // Another model's run cannot be made again for its series, since that would replace its row.
    return run.next() && (run.integer(0) > 0 || run.integer(1) != model_version ||
                          !experiment_->is_in_a_figure(cell, seed));
}

void Results::add(std::size_t cell, std::uint32_t seed, const TrialResult& result) {
    const std::int64_t combination = combinations_[cell];
    try {
        database_.run("BEGIN IMMEDIATE");
        database_.run("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?)", combination, seed,
                      result.failure, result.hash,
                      result.run_series.empty() ? Bytes{} : compressed(result.run_series),
                      result.model);
        database_.run("DELETE FROM measures WHERE combination = ? AND seed = ?", combination, seed);
        for (std::size_t i = 0; i < result.values.size(); ++i) {
            if (!std::isfinite(result.values[i])) continue;
            database_.run("INSERT INTO measures VALUES (?, ?, ?, ?)", combination, seed,
                          experiment_->measures.at(i).name, result.values[i]);
        }
        database_.run("COMMIT");
    } catch (const DatabaseError& error) {
        throw std::runtime_error(path(results_file) + ": cannot keep a result: " + error.what());
    }
}

std::map<std::uint32_t, TrialResult> Results::findings(std::size_t cell) const {
    const auto names = std::views::transform(experiment_->measures, &MeasureDefinition::name);
    std::map<std::uint32_t, TrialResult> findings;
    for (Statement run = database_.query(
             "SELECT seed, failure, hash, model_version FROM runs WHERE combination = ?",
             combinations_[cell]);
         run.next();) {
        findings[static_cast<std::uint32_t>(run.integer(0))] = {
            run.text(1), run.text(2), std::vector(names.size(), undefined), {}, run.integer(3)};
    }
    for (Statement value = database_.query(
             "SELECT seed, name, value FROM measures WHERE combination = ?", combinations_[cell]);
         value.next();) {
        const auto run = findings.find(static_cast<std::uint32_t>(value.integer(0)));
        const auto column = index_of(names, value.text(1));
        if (run != findings.end() && column) run->second.values[*column] = value.real(2);
    }
    return findings;
}

std::map<std::uint32_t, TrialResult> Results::findings(std::size_t cell, std::int64_t model) const {
    std::map<std::uint32_t, TrialResult> some = findings(cell);
    std::erase_if(some, [model](const auto& run) { return run.second.model != model; });
    return some;
}

std::vector<std::vector<double>> Results::values(std::size_t measure, std::int64_t model) const {
    // Two cells of a sampled design can have the same whole numbers, and so share their runs.
    std::map<std::int64_t, std::vector<double>> by_combination;
    for (const std::int64_t combination : combinations_)
        by_combination.try_emplace(combination, experiment_->seeds, undefined);
    // CROSS JOIN keeps SQLite to this order, in which it looks up one value a run.
    for (Statement run =
             database_.query("SELECT combination, seed, value FROM runs CROSS JOIN measures "
                             "USING (combination, seed) WHERE name = ? AND model_version = ?",
                             experiment_->measures[measure].name, model);
         run.next();) {
        const auto row = by_combination.find(run.integer(0));
        const auto seed = static_cast<std::size_t>(run.integer(1) - experiment_->first_seed);
        if (row != by_combination.end() && seed < experiment_->seeds)
            row->second[seed] = run.real(2);
    }
    std::vector<std::vector<double>> by_cell;
    by_cell.reserve(combinations_.size());
    for (const std::int64_t combination : combinations_)
        by_cell.push_back(by_combination.at(combination));
    return by_cell;
}

RunSeries Results::run_series(std::size_t cell) const {
    Statement run = database_.query("SELECT portrait FROM runs WHERE combination = ? AND seed = ?",
                                    combinations_[cell], experiment_->first_seed);
    if (!run.next() || run.blob(0).empty()) return {};
    return decode_run_series(decompressed(run.blob(0)));
}

}  // namespace skittish::lab
