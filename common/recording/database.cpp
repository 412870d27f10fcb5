#include "common/recording/database.hpp"

#include <sqlite3.h>

#include <filesystem>
#include <system_error>

namespace skittish {
namespace {

[[noreturn]] void fail(sqlite3* database) {
    std::string message = sqlite3_errmsg(database);
    const int code = sqlite3_errcode(database);
    const int cause = sqlite3_system_errno(database);
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
        message += " (" + std::generic_category().message(cause) + ")";
    }
    throw DatabaseError(message);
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

Database::Database(const std::string& path) : handle_(nullptr, sqlite3_close_v2) {
    // Absolute, so that ":memory:" and "file:" are ordinary names. Writable where the file allows,
    // since even a reader must roll back a commit that was cut short.
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened,
                                       SQLITE_OPEN_READWRITE, nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) fail(opened);
    sqlite3_busy_timeout(opened, 30'000);
    run_script("PRAGMA trusted_schema = OFF");
}

void Database::run_script(const char* sql) {
    if (sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
        fail(handle_.get());
}

}  // namespace skittish
