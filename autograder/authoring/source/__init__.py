"""Reading what an instructor wrote: a master, its checks, their own data and a roster."""
