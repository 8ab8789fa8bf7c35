#include "server/supervisor/connection.h"

#include <sys/socket.h>

#include "server/protocol/http_reader.h"
#include "server/protocol/pairs.h"
#include "server/supervisor/status_page.h"

namespace tusk::server {
namespace {

using namespace std::chrono_literals;
using Progress = RequestReader::Progress;

constexpr uint64_t kMostSpooled = 256 << 20;
constexpr auto kLingering = 2s;
constexpr auto kLastChance = 250ms;
/// In multiples of the client's timeout. A web server should be the one to close its idle connection to a pool.
constexpr int kIdleHttp = 7;
constexpr int kIdleFastCgi = 30;
constexpr int kNotReading = 6;

std::unique_ptr<RequestReader> make_reader(const Shared& shared) {
    if (shared.settings.protocol == Protocol::Http) return std::make_unique<HttpReader>(shared.bodies);
    return std::make_unique<FastCgiReader>(shared.bodies);
}

}  // namespace

Connection::Connection(Shared& shared, Listener::Accepted accepted)
    : shared_(shared),
      socket_(std::move(accepted.socket)),
      peer_(std::move(accepted.peer)),
      readable_(shared.loop, Watch::Kind::Readable, socket_.get(), [this] { on_readable(); }),
      writable_(shared.loop, Watch::Kind::Writable, socket_.get(), [this] { on_writable(); }),
      reader_(make_reader(shared)) {
    await_request();
}

void Connection::close() {
    if (std::exchange(state_, State::Closed) == State::Closed) return;
    if (job_) {
        constexpr int kClientLeft = 499;
        shared_.pool.cancel(job_);
        shared_.log.record(request(), peer_, status_ ? status_ : kClientLeft, bytes_sent_,
                           "The response was cut short");
    }
    readable_.turn(false);
    writable_.turn(false);
    socket_ = {};
    shared_.closed.push_back(this);
}

void Connection::check_deadline(Clock::time_point now) {
    if (now < deadline_) return;
    state_ == State::Reading && reader_->progress() != Progress::Idle ? refuse(408) : close();
}

void Connection::hurry() {
    if (state_ == State::Reading && reader_->progress() == Progress::Idle) allow(kLastChance);
}

std::optional<Clock::time_point> Connection::waiting_since() const {
    return state_ == State::Reading || state_ == State::Lingering ? std::optional(reading_since_) : std::nullopt;
}

// Reading

void Connection::await_request() {
    const Settings& settings = shared_.settings;
    state_ = State::Reading;
    reading_since_ = Clock::now();
    deadline_ =
        reading_since_ + settings.client_timeout * (settings.protocol == Protocol::Http ? kIdleHttp : kIdleFastCgi);
    status_ = 0;
    bytes_sent_ = 0;
    if (shared_.is_stopping) hurry();
}

void Connection::on_readable() {
    // The watch stays on during a request, which saves two system calls unless the client sends more meanwhile.
    if (state_ != State::Reading && state_ != State::Lingering) return readable_.turn(false);
    char buffer[64 << 10];
    const ssize_t count = recv(socket_.get(), buffer, sizeof buffer, 0);
    if (count == 0 && state_ == State::Reading && reader_->progress() != Progress::Idle) return refuse(400);
    if (count == 0 || (count < 0 && errno != EAGAIN)) return close();
    if (count > 0 && state_ == State::Reading) take({buffer, static_cast<size_t>(count)});
    if (state_ == State::Reading) readable_.turn(true);
}

void Connection::take(std::string_view bytes) {
    const Progress before = reader_->progress();
    const size_t taken = reader_->read(bytes);
    if (!reader_->interim_reply.empty()) {
        // A client that asks without listening must not fill the outbox.
        outbox_.is_empty() ? send(std::exchange(reader_->interim_reply, {})) : close();
        if (state_ == State::Closed) return;
    }
    switch (reader_->progress()) {
        case Progress::Idle: return;
        case Progress::Head:
            // The head has one allowance in all, and the body one for each piece.
            if (before == Progress::Head) return;
            [[fallthrough]];
        case Progress::Body: return allow(shared_.settings.client_timeout);
        case Progress::Refused: return refuse(reader_->refusal());
        case Progress::Complete: pipelined_ = bytes.substr(taken); return answer();
    }
}

// A request that is answered at once comes back here, which must not recurse.
void Connection::take_pipelined() {
    if (std::exchange(is_taking_pipelined_, true)) return;
    while (state_ == State::Reading && !pipelined_.empty()) take(std::exchange(pipelined_, {}));
    is_taking_pipelined_ = false;
}

// Answering

void Connection::answer() {
    Request& request = reader_->request;
    state_ = State::Running;
    if (outbox_.is_empty()) deadline_ = Clock::time_point::max();
    if (shared_.is_stopping) request.framing.keeps_alive = false;
    if (request.framing.protocol == Protocol::Http) return answer_http();
    if (shared_.settings.status_path &&
        answer_with_status(find_value(request.variables, "SCRIPT_NAME"), find_value(request.variables, "QUERY_STRING")))
        return;
    job_ = shared_.pool.submit(*this);
}

void Connection::answer_http() {
    Request& request = reader_->request;
    const std::optional<std::string> path = clean_path(request.target);
    if (!path) return refuse(400);
    if (answer_with_status(*path, request.target)) return;
    resource_ = shared_.site.root.find(*path);
    request.names_script = resource_.kind == Resource::Kind::Script;
    if (!request.names_script && !shared_.site.router) return answer_without_script();
    add_variables(request, resource_, shared_.site, peer_);
    job_ = shared_.pool.submit(*this);
}

void Connection::answer_without_script() {
    if (resource_.kind != Resource::Kind::File)
        return answer_with_error(404, resource_.reason.empty() ? "No such file or directory" : resource_.reason);
    std::string head;
    FileAnswer answer = answer_with_file(request(), shared_.site.root.path() + resource_.name, head);
    bytes_sent_ += head.size() + answer.body.end - answer.body.start;
    after_sending(outbox_.send(socket_.get(), head, std::move(answer.body)));
    end_response(answer.status);
}

bool Connection::answer_with_status(std::string_view path, std::string_view query) {
    if (shared_.settings.status_path != path) return false;
    std::string page;
    ResponseWriter writer(request().framing, page);
    write_status_page(writer, query, shared_.pool.figures(), shared_.start_time);
    send(page);
    end_response(200);
    return true;
}

void Connection::answer_with_error(int status, std::string_view cause) {
    std::string page;
    ResponseWriter(request().framing, page).error_page(status);
    send(page);
    end_response(status, cause);
}

void Connection::refuse(int status) {
    Framing& framing = reader_->request.framing;
    if (framing.protocol == Protocol::FastCgi && framing.fastcgi_id == 0) return close();
    framing.keeps_alive = false;
    answer_with_error(status, "");
}

void Connection::on_report(const Report& report, std::string_view bytes) {
    if (report.kind != Report::Kind::More) job_ = 0;
    if (report.kind == Report::Kind::Declined) return answer_without_script();
    if (report.kind == Report::Kind::EndAndClose) reader_->request.framing.keeps_alive = false;
    status_ = report.status;
    send(bytes);
    if (report.kind != Report::Kind::More) end_response(status_);
}

void Connection::on_failure(int status, std::string_view cause) {
    if (status_ != 0) return close();
    job_ = 0;
    answer_with_error(status, cause);
}

// Sending

bool Connection::is_far_behind() const { return outbox_.spooled_size() > kMostSpooled; }

void Connection::send(std::string_view bytes) {
    bytes_sent_ += bytes.size();
    const bool was_blocked = !outbox_.is_empty();
    const Outbox::Result result = outbox_.send(socket_.get(), bytes, shared_.bodies.spool_folder);
    // Only the client's progress earns it more time.
    if (!was_blocked || result == Outbox::Result::Failed) after_sending(result);
}

void Connection::after_sending(Outbox::Result result) {
    if (result == Outbox::Result::Failed) return close();
    writable_.turn(result == Outbox::Result::Blocked);
    if (result == Outbox::Result::Blocked) {
        allow(shared_.settings.client_timeout * kNotReading);
    } else if (state_ == State::Running) {
        deadline_ = Clock::time_point::max();
    }
}

void Connection::on_writable() {
    after_sending(outbox_.resume(socket_.get()));
    if (!outbox_.is_empty()) return;
    if (state_ == State::Running) shared_.pool.resume(job_);
    if (state_ == State::Sending) after_response();
}

void Connection::end_response(int status, std::string_view note) {
    shared_.log.record(request(), peer_, status, bytes_sent_, note);
    if (state_ == State::Closed) return;
    state_ = State::Sending;
    if (outbox_.is_empty()) after_response();
}

void Connection::after_response() {
    if (request().framing.keeps_alive) {
        reader_->start_next();
        await_request();
        readable_.turn(true);
        return take_pipelined();
    }
    if (reader_->progress() == Progress::Complete && pipelined_.empty()) return close();
    // Closing with input unread would reset the connection, and the client might lose the response.
    shutdown(socket_.get(), SHUT_WR);
    state_ = State::Lingering;
    readable_.turn(true);
    allow(kLingering);
}

}  // namespace tusk::server
