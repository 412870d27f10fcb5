#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace skittish {

/// A file that appears whole or not at all, so a failure never costs what was there before.
/// The path "-" is standard output.
class OutputFile {
  public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    OutputFile(OutputFile&&) = delete;
    OutputFile& operator=(OutputFile&&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// Puts the file in its place.
    void finish();

  private:
    [[noreturn]] void fail() const;

    std::string path_;
    std::string target_;  ///< the file that the path leads to, through any links
    std::string draft_;   ///< empty if the path is written directly, as a pipe or a device must be
    std::unique_ptr<FILE, int (*)(FILE*)> file_;
};

/// Throws InputError, which names --force, if writing to `path` would replace a file that holds
/// anything and `force` is not set. Commands call it before they start their work.
void check_replaceable(const std::string& path, bool force);

/// Whether `path` ends in `extension` (".csv"), in any letter case.
bool has_extension(const std::string& path, std::string_view extension);

}  // namespace skittish
