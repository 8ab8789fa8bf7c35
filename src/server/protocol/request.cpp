#include "server/protocol/request.h"

#include "base/ascii.h"

namespace tusk::server {

bool Body::append(std::string_view more, const std::string& spool_folder) {
    size += more.size();
    if (size <= kMostInMemory) {
        bytes += more;
        return true;
    }
    if (!file) file = make_spool_file(spool_folder);
    return file && write_all(file.get(), std::exchange(bytes, {})) && write_all(file.get(), more);
}

std::string_view Request::header(std::string_view name) const {
    for (const Header& header : headers) {
        if (ascii::equal_ignoring_case(header.name, name)) return header.value;
    }
    return "";
}

void Request::clear() {
    framing = {.protocol = framing.protocol};
    method.clear();
    target.clear();
    headers.clear();
    variables.clear();
    body = {};
    names_script = false;
}

bool RequestReader::refuse(int status) {
    progress_ = Progress::Refused;
    refusal_ = status;
    return false;
}

bool RequestReader::accept_length(uint64_t length) { return length <= policy_.most_bytes || refuse(413); }

bool RequestReader::add_to_body(std::string_view bytes) {
    return accept_length(request.body.size + bytes.size()) &&
           (request.body.append(bytes, policy_.spool_folder) || refuse(507));
}

}  // namespace tusk::server
