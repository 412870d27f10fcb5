#include "server/run/address_notes.hpp"

#include <filesystem>

namespace skittish {
namespace {

std::string seal_of(const AddressNotes& address, const std::string& recording,
                    const net::Key& own_key) {
    const std::string path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(recording));
    Bytes sealed;
    ByteWriter out(sealed);
    for (const std::string& part : {path, address.listen, address.key_file}) out.put_text(part);
    return own_key.digest("recording " + std::string(text_of(sealed)));
}

}  // namespace

void AddressNotes::add_to(Notes& notes, const std::string& recording,
                          const net::Key& own_key) const {
    notes["listen"] = listen;
    notes["key-file"] = key_file;
    notes["seal"] = seal_of(*this, recording, own_key);
}

std::optional<AddressNotes> AddressNotes::from(Notes notes, const std::string& recording,
                                               const net::Key& own_key) {
    AddressNotes address{notes["listen"], notes["key-file"]};
    if (notes["seal"] != seal_of(address, recording, own_key)) return std::nullopt;
    return address;
}

}  // namespace skittish
