#include "server/supervisor/supervisor.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <climits>
#include <csignal>

#include "base/version.h"
#include "server/system/log.h"

namespace tusk::server {
namespace {

constexpr int kTickMilliseconds = 250;
constexpr std::chrono::seconds kLongestStop{60};
constexpr uint64_t kUsualLargestBody = 64 << 20;

/// Raises the limit on descriptors as far as is useful. A connection may need a second one, for a file.
size_t make_room_for_connections() {
    constexpr rlim_t kMostDescriptors = 1 << 16;
    constexpr rlim_t kSpare = 64;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::min(limit.rlim_max, std::max(limit.rlim_cur, kMostDescriptors));
    setrlimit(RLIMIT_NOFILE, &limit);
    return (std::clamp(limit.rlim_cur, 2 * kSpare, kMostDescriptors) - kSpare) / 2;
}

/// A body somewhat over `post_max_size` still reaches the script, so that it can explain.
uint64_t largest_body(const Settings& settings, int64_t post_max_size) {
    if (settings.max_body) return *settings.max_body;
    if (settings.protocol == Protocol::FastCgi || post_max_size <= 0) return UINT64_MAX;
    return std::max(kUsualLargestBody, 2 * static_cast<uint64_t>(post_max_size));
}

/// FCGI_WEB_SERVER_ADDRS lists who may use a pool's port.
bool is_welcome(const Settings& settings, const Endpoint& peer) {
    if (settings.protocol != Protocol::FastCgi || peer.host.empty()) return true;
    const char* allowed = std::getenv("FCGI_WEB_SERVER_ADDRS");
    return !allowed || fmt::format(",{},", allowed).find(fmt::format(",{},", peer.host)) != std::string::npos;
}

}  // namespace

Supervisor::Supervisor(const Settings& settings, const Configure& configure)
    : settings_(settings),
      configure_(configure),
      account_(settings.user ? std::optional(Account::find(*settings.user)) : std::nullopt),
      most_connections_(make_room_for_connections()),
      log_(settings),
      listener_(std::in_place, settings, account_),
      arrivals_(loop_, Watch::Kind::Readable, listener_->descriptor(), [this] { accept_waiting(); }),
      pool_(loop_, settings),
      shared_{settings, loop_, pool_, log_, find_site()} {
    const auto watch = [this](Watch::Kind kind, int subject, std::function<void()> handler) {
        watches_.emplace_back(loop_, kind, subject, std::move(handler)).turn(true);
    };
    for (const int signal : {SIGTERM, SIGINT, SIGQUIT})
        watch(Watch::Kind::Signal, signal, [this, signal] { stop(signal); });
    for (const int signal : {SIGHUP, SIGUSR2}) watch(Watch::Kind::Signal, signal, [this] { reload(); });
    watch(Watch::Kind::Signal, SIGUSR1, [this] { log_.reopen(); });
    watch(Watch::Kind::Signal, SIGCHLD, [this] { pool_.reap(); });
    watch(Watch::Kind::Interval, kTickMilliseconds, [this] { tick(); });
    arrivals_.turn(true);

    if (account_) account_->become();
    start_generation();
    announce();
}

Site Supervisor::find_site() const {
    if (settings_.router && access(settings_.router->c_str(), R_OK) != 0)
        throw_system_error("Cannot read the router " + *settings_.router);
    return {DocumentRoot(settings_.document_root.value_or("."), settings_.follows_symlinks), listener_->endpoint(),
            settings_.router};
}

void Supervisor::start_generation() {
    auto engine = std::make_unique<WarmEngine>(settings_.protocol, configure_);
    shared_.bodies = {largest_body(settings_, engine->post_max_size), engine->upload_folder};
    pool_.start_generation(std::move(engine));
}

void Supervisor::announce() const {
    const Endpoint& endpoint = listener_->endpoint();
    const std::string address = endpoint.host.empty() ? settings_.address : endpoint.text();
    const size_t workers = pool_.figures().workers;
    const bool is_http = settings_.protocol == Protocol::Http;
    log_notice(fmt::format("Tusk {} {}{}) started with {} worker{}", kVersion,
                           is_http ? "server (http://" : "FastCGI pool (", address, workers, workers == 1 ? "" : "s"));
    if (!is_http && geteuid() == 0) log_notice("Scripts run as root; --user names another user");
}

void Supervisor::run() {
    while (!has_finished()) {
        loop_.run_once();
        pool_.settle();
        for (const Connection* closed : shared_.closed) connections_.erase(closed);
        shared_.closed.clear();
        log_.flush();
    }
}

bool Supervisor::has_finished() {
    if (!shared_.is_stopping) return false;
    if (connections_.empty()) pool_.retire_all();
    return (connections_.empty() && pool_.is_empty()) || Clock::now() >= stop_deadline_;
}

void Supervisor::accept_waiting() {
    // A flood of new connections must not starve the others.
    const int most_at_once = shared_.is_stopping ? SOMAXCONN : 64;
    for (int count = 0; count < most_at_once; ++count) {
        if (connections_.size() - shared_.closed.size() >= most_connections_ && !make_room()) return;
        std::optional<Listener::Accepted> accepted = listener_->accept();
        if (!accepted) return arrivals_.turn(errno != EMFILE && errno != ENFILE && errno != ENOMEM);
        if (!is_welcome(settings_, accepted->peer)) continue;
        auto owner = std::make_unique<Connection>(shared_, std::move(*accepted));
        Connection& connection = *owner;
        connections_.emplace(&connection, std::move(owner));
        connection.start();
    }
}

/// Closes the connection that has gone longest without a request. If all have one, stops accepting for a while.
bool Supervisor::make_room() {
    Connection* idlest = nullptr;
    Clock::time_point earliest = Clock::time_point::max();
    for (const auto& [key, connection] : connections_) {
        const Clock::time_point since = connection->waiting_since().value_or(Clock::time_point::max());
        if (since >= earliest) continue;
        earliest = since;
        idlest = connection.get();
    }
    idlest ? idlest->close() : arrivals_.turn(false);
    return idlest != nullptr;
}

void Supervisor::tick() {
    const Clock::time_point now = Clock::now();
    for (const auto& [key, connection] : connections_) connection->check_deadline(now);
    pool_.tick(now);
    arrivals_.turn(listener_.has_value());
}

void Supervisor::reload() try {
    if (shared_.is_stopping) return;
    log_.reopen();
    Site site = find_site();
    start_generation();
    shared_.site = std::move(site);
    log_notice("Reloaded");
} catch (const std::runtime_error& error) {
    log_notice(fmt::format("Not reloaded: {}", error.what()));
}

void Supervisor::stop(int signal) {
    if (std::exchange(shared_.is_stopping, true)) {
        // A second Ctrl-C insists. A second SIGTERM does not, since some tools send it to both process and group.
        if (signal == SIGINT) stop_deadline_ = Clock::now();
        return;
    }
    stop_deadline_ = Clock::now() + kLongestStop;
    accept_waiting();
    arrivals_.turn(false);
    listener_.reset();
    for (const auto& [key, connection] : connections_) connection->hurry();
}

}  // namespace tusk::server
