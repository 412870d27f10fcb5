#pragma once

#include <filesystem>
#include <memory>

#include "lab/study/serve/http.hpp"

namespace skittish::study {

/// A file to be served. It is mapped, so that no number of readers takes more memory.
class ServedFile {
  public:
    /// Its extension decides its media type.
    explicit ServedFile(const std::filesystem::path& path);

    /// All of it, or the one range of bytes that a Range header asks for (RFC 9110, section 14).
    [[nodiscard]] Response respond(std::string_view range) const;

  private:
    std::shared_ptr<void> mapping_;
    std::string_view bytes_;
    std::string_view type_ = "application/octet-stream";
};

}  // namespace skittish::study
