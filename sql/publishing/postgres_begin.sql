-- No rows. Sets what a publish relies on, whatever the defaults of the server and the role.
SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
SET LOCAL DateStyle = 'ISO'; SET LOCAL standard_conforming_strings = on; SET LOCAL default_statistics_target = 20;
SET LOCAL lock_timeout = {{ milliseconds }}; SET LOCAL search_path = {{ schema }}
