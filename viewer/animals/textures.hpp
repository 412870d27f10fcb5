#pragma once

#include <osg/Texture2D>

#include <algorithm>
#include <span>

#include "figure/texture.hpp"

namespace skittish::viewer {

/// A texture that repeats, and is smoothed from afar.
inline osg::ref_ptr<osg::Texture2D> texture_of(const figure::Pixels& pixels) {
    const osg::ref_ptr image = new osg::Image;
    image->allocateImage(pixels.width, pixels.height, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::ranges::copy(std::as_bytes(std::span(pixels.rgba)),
                      reinterpret_cast<std::byte*>(image->data()));
    const osg::ref_ptr texture = new osg::Texture2D(image);
    texture->setResizeNonPowerOfTwoHint(false);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
        texture->setWrap(axis, osg::Texture::REPEAT);
    return texture;
}

}  // namespace skittish::viewer
