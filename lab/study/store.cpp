#include "lab/study/store.hpp"

#include <fmt/core.h>

#include <fstream>

#include "common/net/key.hpp"
#include "common/os/output_file.hpp"

namespace skittish::study {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t application_id = 0x534B5354;  // "SKST"
constexpr std::string_view copy_name = "as-served.xml";
/// Format 1 does not name a model, and was written by Skittish 0.1.0.
constexpr std::int64_t model_of_format_1 = 2;

// `value` has no type, so that a number stays a number and the text "5" stays text.
constexpr const char* schema = R"sql(
CREATE TABLE study (id TEXT NOT NULL, xml BLOB NOT NULL, model_version INTEGER NOT NULL);
CREATE TABLE fingerprint (part TEXT PRIMARY KEY, digest TEXT NOT NULL);
CREATE TABLE participants (
    number INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, steps_done INTEGER NOT NULL DEFAULT 0);
CREATE TABLE answers (
    participant INTEGER NOT NULL REFERENCES participants, step INTEGER NOT NULL,
    condition TEXT NOT NULL, question TEXT NOT NULL, value NOT NULL, model_version INTEGER NOT NULL,
    PRIMARY KEY (participant, step, question)) WITHOUT ROWID;
)sql";

template <class Work>
void in_transaction(Database& database, const Work& work) {
    database.run("BEGIN IMMEDIATE");
    try {
        work();
        database.run("COMMIT");
    } catch (...) {
        try {
            database.run("ROLLBACK");
        } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch)
            // On a full disk SQLite has rolled back already, and the first error is the one to
            // tell.
        }
        throw;
    }
}

/// From a row that starts `typeof(value) = 'text', value`.
Value value_in(const Statement& row) {
    return row.integer(0) != 0 ? Value(row.text(1)) : Value(row.real(1));
}

}  // namespace

Store::Store(const fs::path& folder) : folder_(folder), database_(folder / file_name) {
    const Location where{folder / file_name};
    try {
        if (integer("SELECT count(*) FROM sqlite_schema") == 0) {
            in_transaction(database_, [&] {
                database_.run_script(schema);
                database_.run(fmt::format("PRAGMA application_id = {}", application_id));
                database_.run(fmt::format("PRAGMA user_version = {}", format_version));
            });
        }
    } catch (const DatabaseError& error) {
        throw InputError(where, std::string("expected a study's answers: ") + error.what());
    }
    if (integer("PRAGMA application_id") != application_id)
        throw InputError(where, "expected a study's answers, not another program's database");
    if (const std::int64_t version = integer("PRAGMA user_version"); version > format_version) {
        throw InputError(where, fmt::format("this is format {}, and needs a newer Skittish than "
                                            "this one, which reads format {}",
                                            version, format_version));
    }
}

Store Store::to_collect(const fs::path& folder, const Study& study) {
    const Fingerprint parts = fingerprint_of(study);
    if (!std::ofstream(folder / file_name, std::ios::app))
        throw InputError({folder / file_name}, "cannot write this file");
    Store store(folder);
    // A study that is refused is left as it was, in its format too.
    in_transaction(store.database_, [&] {
        store.import_format_1(study, true);
        if (store.integer("SELECT EXISTS (SELECT * FROM answers)") != 0) {
            store.require_same_study(study, parts);
            store.describe(study, parts);
        } else if (store.changed_part(parts)) {
            store.begin_afresh(study, parts);
        }
    });
    store.database_.go_live();
    return store;
}

Store Store::to_read(const fs::path& folder, const Study& study) {
    std::error_code absent;
    if (!fs::is_regular_file(folder / file_name, absent)) {
        throw InputError({folder / file_name},
                         "no such file; serve the study first, or name its folder with --out");
    }
    Store store(folder);
    store.import_format_1(study, false);
    if (const auto part = store.changed_part(wording_of(study))) store.refuse(study, *part);
    return store;
}

/// Unless `in_place`, views that last only as long as the connection stand in for the tables.
void Store::import_format_1(const Study& study, bool in_place) {
    if (integer("PRAGMA user_version") != 1) return;
    const std::int64_t model = study.model() != 0 ? model_of_format_1 : 0;
    for (const char* const table : {"study", "answers"}) {
        database_.run(
            in_place ? fmt::format("ALTER TABLE {} ADD model_version INTEGER NOT NULL DEFAULT {}",
                                   table, model)
                     : fmt::format(
                           "CREATE TEMP VIEW {0} AS SELECT *, {1} AS model_version FROM main.{0}",
                           table, model));
    }
    if (in_place) database_.run(fmt::format("PRAGMA user_version = {}", format_version));
}

void Store::require_same_study(const Study& study, const Fingerprint& parts) const {
    const std::int64_t model = integer("SELECT model_version FROM study");
    const bool same_model = model == study.model();
    // Shipped files may change with the model, so the digests of another model cannot always be
    // made again. Then the study's own file must vouch for it. No statistic pools the two anyway.
    if (!same_model &&
        database_.query("SELECT 1 FROM study WHERE xml = ?", bytes_of(study.xml)).next())
        return;
    if (const auto part = changed_part(same_model ? parts : fingerprint_of(study, model)))
        refuse(study, *part);
}

std::int64_t Store::integer(std::string_view sql) const {
    Statement row = database_.query(sql);
    return row.next() ? row.integer(0) : 0;
}

std::optional<std::string> Store::changed_part(const Fingerprint& parts) const {
    for (const auto& [part, digest] : parts) {
        if (!database_
                 .query("SELECT 1 FROM fingerprint WHERE part = ? AND digest = ?", part, digest)
                 .next()) {
            return part;
        }
    }
    return std::nullopt;
}

void Store::refuse(const Study& study, const std::string& part) const {
    if (!wording_of(study).contains(part)) {
        throw InputError(
            {study.file},
            fmt::format(
                "{} has changed since the study in {} began: by an edit ({} is the study as "
                "it was), or in a file that it names. Undo "
                "that, or name another folder with --out. --report still reads the answers",
                part, folder_.string(), (folder_ / copy_name).string()));
    }
    throw InputError({study.file},
                     fmt::format("{} has changed since the study in {} began. Undo that ({} is the "
                                 "file as it was), or name another folder with --out",
                                 part, folder_.string(), (folder_ / copy_name).string()));
}

void Store::begin_afresh(const Study& study, const Fingerprint& parts) {
    OutputFile copy(folder_ / copy_name);
    copy.write(study.xml);
    copy.finish();
    database_.run_script("DELETE FROM study; DELETE FROM participants");
    database_.run("INSERT INTO study VALUES (?, ?, 0)",
                  fmt::format("{:016x}", net::unpredictable_number()), bytes_of(study.xml));
    describe(study, parts);
}

void Store::describe(const Study& study, const Fingerprint& parts) {
    database_.run("UPDATE study SET model_version = ?", study.model());
    database_.run("DELETE FROM fingerprint");
    for (const auto& [part, digest] : parts)
        database_.run("INSERT INTO fingerprint VALUES (?, ?)", part, digest);
}

std::string Store::id() const {
    Statement row = database_.query("SELECT id FROM study");
    return row.next() ? row.text(0) : "";
}

std::uint32_t Store::participant_count() const {
    return static_cast<std::uint32_t>(integer("SELECT count(*) FROM participants"));
}

std::optional<Participant> Store::find(std::string_view token) const {
    Statement row =
        database_.query("SELECT number, steps_done FROM participants WHERE token = ?", token);
    if (!row.next()) return std::nullopt;
    return Participant{static_cast<std::uint32_t>(row.integer(0)),
                       static_cast<std::uint32_t>(row.integer(1))};
}

Participant Store::join(std::string_view token) {
    database_.run("INSERT INTO participants (token) VALUES (?)", token);
    return {static_cast<std::uint32_t>(integer("SELECT last_insert_rowid()")), 0};
}

void Store::add(const StepAnswers& sheet) {
    in_transaction(database_, [&] {
        database_.run("UPDATE participants SET steps_done = ? WHERE number = ?", sheet.step + 1,
                      sheet.participant);
        for (const auto& answer : sheet.answers) {
            const auto insert = [&](const auto& value) {
                database_.run("INSERT INTO answers SELECT ?, ?, ?, ?, ?, model_version FROM study",
                              sheet.participant, sheet.step, sheet.condition, answer.first, value);
            };
            std::visit(insert, answer.second);
        }
    });
}

Answers Store::answers_at(std::uint32_t participant, std::uint32_t step) const {
    Answers answers;
    Statement row = database_.query(
        "SELECT typeof(value) = 'text', value, question FROM answers "
        "WHERE participant = ? AND step = ?",
        participant, step);
    while (row.next()) answers[row.text(2)] = value_in(row);
    return answers;
}

std::vector<StepAnswers> Store::sheets() const {
    std::vector<StepAnswers> sheets;
    Statement row = database_.query(
        "SELECT typeof(value) = 'text', value, question, participant, step, condition, "
        "model_version "
        "FROM answers ORDER BY participant, step");
    while (row.next()) {
        const auto participant = static_cast<std::uint32_t>(row.integer(3));
        const auto step = static_cast<std::uint32_t>(row.integer(4));
        if (sheets.empty() || sheets.back().participant != participant ||
            sheets.back().step != step) {
            sheets.push_back({participant, step, row.text(5), {}, row.integer(6)});
        }
        sheets.back().answers[row.text(2)] = value_in(row);
    }
    return sheets;
}

std::vector<StepAnswers> Store::sheets(std::int64_t model) const {
    std::vector<StepAnswers> some = sheets();
    std::erase_if(some, [model](const StepAnswers& sheet) { return sheet.model != model; });
    return some;
}

std::vector<std::uint32_t> Store::finishers(std::size_t steps) const {
    std::vector<std::uint32_t> numbers;
    Statement row = database_.query("SELECT number FROM participants WHERE steps_done >= ?",
                                    static_cast<std::uint32_t>(steps));
    while (row.next()) numbers.push_back(static_cast<std::uint32_t>(row.integer(0)));
    return numbers;
}

}  // namespace skittish::study
