#include "viewer/output/png.hpp"

#include <stb_image_write.h>

namespace skittish::viewer {

void write_png(const Picture& picture, OutputFile& file) {
    std::string png;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
    };
    if (stbi_write_png_to_func(append, &png, picture.size.width, picture.size.height, 3,
                               picture.bytes.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    file.write(png);
    file.finish();
}

}  // namespace skittish::viewer
