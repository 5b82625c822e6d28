#pragma once

#include "core/redis/deployment.h"

#include <map>

namespace lockscope::sim {

/// One real server as a run's processes see it: a connection for each, which follows the server through outages.
class Endpoint {
public:
    /// Made on first use, and valid for as long as the endpoint.
    Link& link(int process) { return routeIn(m_links, process); }
    Link& subscriber(int process) { return routeIn(m_subscribers, process); }

    /// Closes every connection. The next ones go to `deployment`, or are refused if that is null.
    void moveTo(std::unique_ptr<redis::Deployment> deployment);
    const redis::Deployment* deployment() const { return m_deployment.get(); }

private:
    class Route final : public Link {
    public:
        explicit Route(const Endpoint& endpoint) : m_endpoint(endpoint) {}
        Future<Reply> send(Command command) override;
        void disconnect();

    private:
        const Endpoint& m_endpoint;
        std::unique_ptr<redis::Deployment> m_connection;
    };

    Link& routeIn(std::map<int, Route>& routes, int process) {
        return routes.try_emplace(process, *this).first->second;
    }

    std::unique_ptr<redis::Deployment> m_deployment;
    std::map<int, Route> m_links;
    std::map<int, Route> m_subscribers;
};

} // namespace lockscope::sim
