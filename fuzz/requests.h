// What the targets for HTTP and FastCGI both check.
#pragma once

#include "fields.h"
#include "server/protocol/request.h"

namespace tusk::fuzz {

/// All that a server would act on, had the bytes come in pieces of that size.
template <class Reader>
std::string transcript(std::string_view bytes, size_t piece) {
    using Progress = server::RequestReader::Progress;
    const server::BodyPolicy policy{512, ""};
    Reader reader(policy);
    std::string seen;
    while (!bytes.empty() && reader.progress() != Progress::Refused) {
        const size_t taken = reader.read(bytes.substr(0, piece));
        require(taken == std::min(piece, bytes.size()) || reader.progress() >= Progress::Complete);
        bytes.remove_prefix(taken);
        if (reader.progress() != Progress::Complete) continue;
        const server::Request& request = reader.request;
        require(request.body.size <= policy.most_bytes);
        seen += request.method + ' ' + request.target + ' ' + request.variables + ' ' + request.body.bytes + '\n';
        for (const auto& [name, value] : request.headers) seen.append(name).append(":").append(value).append("\n");
        reader.start_next();
    }
    return seen;
}

}  // namespace tusk::fuzz
