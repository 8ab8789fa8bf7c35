#include "ext/pgsql/client/copy.h"

#include "ext/standard/streams/stream.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/native_object.h"

namespace tusk::ext::pg {
namespace {

constexpr size_t kPartSize = 1 << 16;

/// Keeps the escapes, and lets nothing end the literal.
std::string as_escape_literal(std::string_view text) {
    std::string literal = "E'";
    for (size_t i = 0; i < text.size(); ++i) {
        const bool is_escape = text[i] == '\\' && i + 1 < text.size();
        if (is_escape) literal += text[i++];
        if (!is_escape && (text[i] == '\'' || text[i] == '\\')) literal += text[i];
        literal += text[i];
    }
    return literal + "'";
}

/// A COPY under way. If it is not finished, it is abandoned.
class Transfer {
public:
    Transfer(Link& link, const Copy& copy, ExecStatusType direction) : link_(link) {
        const Str sql =
            String::make(fmt::format("COPY {} {} WITH DELIMITER {} NULL AS {}", copy.target,
                                     direction == PGRES_COPY_IN ? "FROM STDIN" : "TO STDOUT",
                                     as_escape_literal({&copy.separator, 1}), as_escape_literal(copy.null_text)));
        const Result start(PQexec(link.begin_command(), whole_text(*sql)));
        if (start.status() != direction) link.fail(start);
        turn_ = link.turn();
    }
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer() {
        if (link_.turn() == turn_) link_.skip_results();
    }

    void put(std::string_view bytes) {
        for (size_t sent = 0; sent < bytes.size(); sent += kPartSize) {
            const std::string_view part = bytes.substr(sent, kPartSize);
            if (PQputCopyData(handle(), part.data(), static_cast<int>(part.size())) != 1) link_.fail();
        }
    }
    void put_line(const Value& row) {
        const Str line = to_string(row);
        put(*line);
        if (!line->view().ends_with('\n')) put("\n");
    }
    void finish_putting() {
        if (PQputCopyEnd(handle(), nullptr) != 1) link_.fail();
        link_.check(PQgetResult(handle()));
    }

    /// Null at the end.
    Str get_line() {
        char* line = nullptr;
        const int size = PQgetCopyData(handle(), &line, 0);
        const Owned<char> owned(line);
        if (size > 0) return String::make({line, static_cast<size_t>(size)});
        if (size != -1) link_.fail();
        link_.check(PQgetResult(handle()));
        return nullptr;
    }

private:
    PGconn* handle() const {
        if (link_.turn() != turn_) throw Error{"COPY was ended by another command"};
        return link_.handle();
    }

    Link& link_;
    uint64_t turn_ = 0;
};

}  // namespace

void copy_from_rows(Link& link, const Copy& copy, const Value& rows) {
    Transfer transfer(link, copy, PGRES_COPY_IN);
    if (rows.is_array()) {
        for (const Value& row : rows.as_array().values()) transfer.put_line(row);
    } else {
        const Ref<Iteration> iteration = iterate(rows.as_object());
        for (iteration->rewind(); iteration->valid(); iteration->next()) transfer.put_line(iteration->current());
    }
    check_pending();
    transfer.finish_putting();
}

void copy_from_stream(Link& link, const Copy& copy, Stream& source) {
    Transfer transfer(link, copy, PGRES_COPY_IN);
    for (Str part = source.read(kPartSize); !part || !part->is_empty(); part = source.read(kPartSize)) {
        if (!part) throw Error{"Unable to read the file"};
        transfer.put(*part);
    }
    transfer.finish_putting();
}

Arr copy_to_rows(Link& link, const Copy& copy) {
    Transfer transfer(link, copy, PGRES_COPY_OUT);
    Arr rows = Array::make();
    while (Str line = transfer.get_line()) rows->append(std::move(line));
    return rows;
}

void copy_to_stream(Link& link, const Copy& copy, Stream& target) {
    Transfer transfer(link, copy, PGRES_COPY_OUT);
    while (const Str line = transfer.get_line()) {
        if (target.write(*line) != line->size()) throw Error{"Unable to write to file"};
    }
}

}  // namespace tusk::ext::pg
