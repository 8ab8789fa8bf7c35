#pragma once

#include "server/supervisor/access_log.h"
#include "server/supervisor/outbox.h"
#include "server/supervisor/pool.h"
#include "server/supervisor/variables.h"

namespace tusk::server {

class Connection;

/// What all connections use.
struct Shared {
    const Settings& settings;
    EventLoop& loop;
    Pool& pool;
    AccessLog& log;
    Site site;
    BodyPolicy bodies{};
    time_t start_time = time(nullptr);
    bool is_stopping = false;
    /// Those that can be destroyed once the round of events is over.
    std::vector<const Connection*> closed{};
};

/// One client: it reads a whole request, has it answered, sends the whole response, and begins again.
class Connection final : private Requester {
public:
    Connection(Shared& shared, Listener::Accepted accepted);

    /// Reads what has come already.
    void start() { on_readable(); }
    void check_deadline(Clock::time_point now);
    /// For when the server stops: an idle client gets a moment, in case its request is on the way.
    void hurry();
    void close();

    /// Since when it has been reading without a whole request; nothing if it has one.
    std::optional<Clock::time_point> waiting_since() const;

private:
    enum class State : uint8_t { Reading, Running, Sending, Lingering, Closed };

    const Request& request() const override { return reader_->request; }
    void on_report(const Report& report, std::string_view bytes) override;
    void on_failure(int status, std::string_view cause) override;
    bool is_far_behind() const override;

    void on_readable();
    void on_writable();
    void await_request();
    void take(std::string_view bytes);
    void take_pipelined();

    void answer();
    void answer_http();
    void answer_without_script();
    bool answer_with_status(std::string_view path, std::string_view query);
    void answer_with_error(int status, std::string_view cause);
    void refuse(int status);

    void send(std::string_view bytes);
    void after_sending(Outbox::Result result);
    void end_response(int status, std::string_view note = "");
    void after_response();
    void allow(Clock::duration time) { deadline_ = Clock::now() + time; }

    Shared& shared_;
    Descriptor socket_;
    const Endpoint peer_;
    Watch readable_;
    Watch writable_;
    const std::unique_ptr<RequestReader> reader_;
    Outbox outbox_;
    State state_ = State::Reading;
    Clock::time_point deadline_;
    Clock::time_point reading_since_;
    /// What came after the current request.
    std::string pipelined_;
    bool is_taking_pipelined_ = false;

    // Of the current request.
    Resource resource_;
    JobId job_ = 0;
    /// 0 until a worker has sent one.
    int status_ = 0;
    uint64_t bytes_sent_ = 0;
};

}  // namespace tusk::server
