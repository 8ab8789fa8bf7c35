#include "server/protocol/fastcgi_record.h"

namespace tusk::server::fastcgi {

void append_records(std::string& wire, Type type, uint16_t id, std::string_view content) {
    do {
        const std::string_view part = content.substr(0, UINT16_MAX);
        const char header[kHeaderSize] = {kVersion,
                                          static_cast<char>(type),
                                          static_cast<char>(id >> 8),
                                          static_cast<char>(id),
                                          static_cast<char>(part.size() >> 8),
                                          static_cast<char>(part.size())};
        wire.append(header, sizeof header).append(part);
        content.remove_prefix(part.size());
    } while (!content.empty());
}

void append_end(std::string& wire, uint16_t id, Outcome outcome) {
    const char content[8] = {0, 0, 0, 0, static_cast<char>(outcome)};
    append_records(wire, Type::End, id, {content, sizeof content});
}

}  // namespace tusk::server::fastcgi
