enum EnvFile {}
