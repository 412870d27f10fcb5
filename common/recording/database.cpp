#include "common/recording/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace skittish {
namespace {

[[noreturn]] void fail(sqlite3* database) {
    using enum DatabaseError::Cause;
    const int system_error = sqlite3_system_errno(database);
    switch (sqlite3_errcode(database)) {
        case SQLITE_NOMEM: throw std::bad_alloc();
        case SQLITE_BUSY:
        case SQLITE_PROTOCOL: throw DatabaseError("it is locked by another program", locked);
        case SQLITE_READONLY: throw DatabaseError("it or its folder is read-only", read_only);
        case SQLITE_FULL: throw DatabaseError("the disk is full", system);
        case SQLITE_IOERR:
        case SQLITE_CANTOPEN:
            throw DatabaseError(
                std::generic_category().message(system_error != 0 ? system_error : EIO), system);
        case SQLITE_NOTADB: throw DatabaseError(sqlite3_errmsg(database), not_a_database);
        default: throw DatabaseError(sqlite3_errmsg(database));
    }
}

/// Absolute, so that ":memory:" is an ordinary name.
std::string uri_of(const std::string& path) {
    std::string uri = "file://";
    for (const char c : std::filesystem::absolute(path).string())
        uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", int{c}) : std::string{c};
    return uri;
}

}  // namespace

void Statement::check(int status) const {
    if (status != SQLITE_OK) fail(database_);
}

void Statement::prepare(std::string_view sql) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(database_, sql.data(), static_cast<int>(sql.size()), &prepared,
                             nullptr));
    statement_ = {prepared, sqlite3_finalize};
}

void Statement::bind(int position, std::int64_t value) {
    check(sqlite3_bind_int64(statement_.get(), position, value));
}

void Statement::bind(int position, double value) {
    check(sqlite3_bind_double(statement_.get(), position, value));
}

// An empty view may have a null pointer, which SQLite would store as NULL.
void Statement::bind(int position, std::string_view value) {
    check(sqlite3_bind_text64(statement_.get(), position, value.empty() ? "" : value.data(),
                              value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int position, ByteView value) {
    check(value.empty() ? sqlite3_bind_zeroblob(statement_.get(), position, 0)
                        : sqlite3_bind_blob64(statement_.get(), position, value.data(),
                                              value.size(), SQLITE_TRANSIENT));
}

bool Statement::next() {
    const int status = sqlite3_step(statement_.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) fail(database_);
    return status == SQLITE_ROW;
}

std::int64_t Statement::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

double Statement::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

ByteView Statement::blob(int column) const {
    const auto* const data =
        static_cast<const std::byte*>(sqlite3_column_blob(statement_.get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Statement::write_row(ByteWriter& out) const {
    for (int column = 0; column < sqlite3_column_count(statement_.get()); ++column) {
        const int type = sqlite3_column_type(statement_.get(), column);
        if (type == SQLITE_INTEGER) {
            out.put(integer(column));
        } else if (type == SQLITE_FLOAT) {
            out.put(real(column));
        } else {
            out.put_text(text_of(blob(column)));
        }
    }
}

Database::Database(const std::string& path, Access access) : handle_(nullptr, sqlite3_close_v2) {
    // Writable where the file allows, since even a reader must mend a commit that was cut short.
    const std::string uri = uri_of(path) + (access == Access::immutable ? "?immutable=1" : "");
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(uri.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) fail(opened);
    sqlite3_busy_timeout(opened, 30'000);
    run_script("PRAGMA trusted_schema = OFF");
}

void Database::run_script(const char* sql) {
    if (sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
        fail(handle_.get());
}

void Database::roll_back() {
    // It fails only if there is no transaction, or if SQLite has rolled it back already.
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

Statement Database::snapshot() const {
    // A read transaction lasts for as long as any statement is unfinished.
    Statement unfinished = query("SELECT 1 FROM sqlite_schema");
    unfinished.next();
    return unfinished;
}

bool Database::has_table(std::string_view name) const {
    return query("SELECT 1 FROM sqlite_schema WHERE name = ? COLLATE NOCASE", name).next();
}

void Database::copy_to(Database& target) const {
    sqlite3* const to = target.handle_.get();
    sqlite3_backup* const backup = sqlite3_backup_init(to, "main", handle_.get(), "main");
    if (backup == nullptr) fail(to);
    const int status = sqlite3_backup_step(backup, -1);
    if (sqlite3_backup_finish(backup) != SQLITE_OK || status != SQLITE_DONE) fail(to);
}

}  // namespace skittish
