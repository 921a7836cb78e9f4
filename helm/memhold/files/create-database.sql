-- Run once by psql 15 or later, as a Postgres administrator, with OWNER_PASSWORD and SERVING_PASSWORD set.
\set ON_ERROR_STOP on
\getenv owner_password OWNER_PASSWORD
\getenv serving_password SERVING_PASSWORD

-- Only migrations use the owner. The API and the worker can neither alter a table nor lift row-level security.
CREATE ROLE memhold_owner LOGIN PASSWORD :'owner_password';
CREATE ROLE memhold_app LOGIN PASSWORD :'serving_password';
-- A hosted database's administrator is no superuser, and may give a database only to a role that it holds.
GRANT memhold_owner TO CURRENT_USER;
CREATE DATABASE memhold OWNER memhold_owner;
