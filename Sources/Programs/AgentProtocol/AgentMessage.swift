enum AgentMessage {}
