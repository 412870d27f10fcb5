#include "common/recording/schema.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace skittish {
namespace {

struct Declaration {
    std::string_view name;
    bool in_every_recording;
    /// Recordings are compared with this to the letter, so not even its spaces may change.
    std::string_view sql;
};

constexpr auto declarations = std::to_array<Declaration>({
    {"run", true,
     "CREATE TABLE run (written_by TEXT NOT NULL, model_version INTEGER NOT NULL, "
     "tick_rate REAL NOT NULL,\n"
     "                  record_rate REAL NOT NULL, scenario TEXT NOT NULL, "
     "closed INTEGER NOT NULL)"},
    {"files", true, "CREATE TABLE files (name TEXT PRIMARY KEY, data BLOB NOT NULL)"},
    {"overrides", true,
     "CREATE TABLE overrides (position INTEGER PRIMARY KEY, path TEXT NOT NULL, "
     "value TEXT NOT NULL)"},
    {"animals", true,
     "CREATE TABLE animals (first_id INTEGER PRIMARY KEY, count INTEGER NOT NULL, "
     "kind TEXT NOT NULL)"},
    {"frames", true,
     "CREATE TABLE frames (tick INTEGER PRIMARY KEY, key INTEGER NOT NULL, data BLOB NOT NULL)"},
    {"checkpoints", true,
     "CREATE TABLE checkpoints (tick INTEGER PRIMARY KEY, hash TEXT NOT NULL)"},
    {"arrays", true,
     "CREATE TABLE arrays (tick INTEGER NOT NULL, name TEXT NOT NULL, type TEXT NOT NULL,\n"
     "                     data BLOB NOT NULL, PRIMARY KEY (tick, name))"},
    {"inputs", true,
     "CREATE TABLE inputs (position INTEGER PRIMARY KEY, tick INTEGER NOT NULL, "
     "kind TEXT NOT NULL,\n"
     "                     animals BLOB NOT NULL, text TEXT NOT NULL)"},
    {"inputs_by_tick", true, "CREATE INDEX inputs_by_tick ON inputs (tick)"},
    {"notes", false, "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL)"},
    {"model_switches", false,
     "CREATE TABLE model_switches (tick INTEGER PRIMARY KEY, model_version INTEGER NOT NULL)"},
    {"checksums", false,
     "CREATE TABLE checksums (part TEXT PRIMARY KEY, last_row INTEGER NOT NULL, "
     "value INTEGER NOT NULL) WITHOUT ROWID"},
});

}  // namespace

void create_missing_tables(Database& database) {
    for (const Declaration& declaration : declarations) {
        if (!database.has_table(declaration.name)) database.run(declaration.sql);
    }
}

bool has_sound_schema(const Database& database) {
    std::map<std::string, std::string, std::less<>> declared;
    for (Statement row = database.query("SELECT lower(name), sql FROM sqlite_schema"); row.next();)
        declared.emplace(row.text(0), row.text(1));
    return std::ranges::all_of(declarations, [&](const Declaration& declaration) {
        const auto found = declared.find(declaration.name);
        return found == declared.end() ? !declaration.in_every_recording
                                       : found->second == declaration.sql;
    });
}

}  // namespace skittish
